"""One background process for each workspace: started by a hook, guarded by a file lock, gone when idle."""

import os
import sys
import threading

from inforce import files, home
from inforce.hook.shared import turn_queue
from inforce.hook.shared.state import HookState


def main(workspace_folder: str) -> None:
    os.closerange(3, 256)  # a client may be waiting for a pipe that its hook inherited
    state = HookState(workspace_folder)
    # A hook holds the lock for an instant to see whether it is free. Nothing heavy loads before it is won.
    with files.Lock(state.worker_lock, patience=0.05) as has_lock:
        if has_lock and not os.path.exists(state.paused):
            os.utime(state.worker_lock)
            os.environ["INFORCE_HOME"] = home.data_folder()
            os.chdir(os.path.abspath(os.sep))  # so that no worktree is kept busy
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            if turn_queue.waiting(state):
                from inforce.worker.warming import load_models

                threading.Thread(target=load_models, daemon=True).start()
            from inforce.worker.loops import work

            work(state)
            os._exit(0)  # a thread may be waiting on a locked store, and whatever it holds is still queued


if __name__ == "__main__":
    main(sys.argv[1])
