#!/bin/sh
# Plays one match as a Slurm job array. Submit it from a folder that all nodes share:
#
#   sbatch --array=1-8 slurm-match.sh --engine full,depth=6 --engine pvs,depth=6 --games 2000
#   plyscope merge shards/* --out whole
#
# A task that is requeued, or submitted again with SHARDS set to the original count, resumes its shard.
#SBATCH --job-name=plyscope
#SBATCH --cpus-per-task=1
#SBATCH --output=plyscope-%A-%a.out

exec plyscope match "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
    --concurrency "${SLURM_CPUS_PER_TASK:-1}" \
    --out "shards/$SLURM_ARRAY_TASK_ID"
