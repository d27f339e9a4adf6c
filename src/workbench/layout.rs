//! Which layout the user has chosen. It is remembered in the state folder.

use std::fs;

use super::files::FileProblem;
use super::{Done, Surroundings, Workbench};
use crate::settings::Layout;
use crate::text::{read_file, write_file};

/// The format's version is in the name. It holds the setting that the user has switched away from, or nothing,
/// so that changing the setting has the last word.
const FILE_NAME: &str = "layout-1.txt";
const LARGEST_FILE_MIB: u64 = 1;

impl Surroundings {
    pub(super) fn remembered_layout(&self) -> Layout {
        let (setting, file) = (self.settings.workbench.layout, self.state_folder.join(FILE_NAME));
        let is_left =
            read_file(&file, LARGEST_FILE_MIB).is_ok_and(|file| file.text().trim() == setting.name());
        if is_left { setting.other() } else { setting }
    }
}

impl Workbench {
    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn switch_layout(&mut self) -> Done {
        self.layout = self.layout.other();
        let (setting, folder) = (self.settings().workbench.layout, &self.around.state_folder);
        let (path, left) = (folder.join(FILE_NAME), if self.layout == setting { "" } else { setting.name() });
        let written = fs::create_dir_all(folder).and_then(|()| write_file(&path, format!("{left}\n")));
        Ok(written.map_err(|cause| FileProblem::Unwritable { path, cause })?)
    }
}
