"""A joblib backend for a Dask cluster.

Dask's own backend places large arguments on workers, and loses them with a worker. Here every call carries
its arguments, so the scheduler can always run it again elsewhere.
"""

import asyncio
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from joblib import ParallelBackendBase
from joblib.parallel import SequentialBackend, get_active_backend

from ilp.errors import IlpError

try:
    import cloudpickle
    from distributed import Client, KilledWorker, Security
    from distributed.comm import connect
except ImportError:
    raise IlpError("a scheduler needs Dask, which is the extra `dask`: pip install distributed") from None

PATIENCE = 10  # seconds to wait for the scheduler, and then for its first worker


class ClusterBackend(ParallelBackendBase):  # type: ignore[misc]
    """Submits each of joblib's calls as a task."""

    supports_retrieve_callback = True

    def __init__(self, client: Any, address: str) -> None:
        super().__init__()
        self.address = address
        self._executor = client.get_executor(pure=False)
        self._threads: int = sum(client.nthreads().values())

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(2, self._threads)  # with 1, joblib would do the work here

    def submit(self, func: Callable[[], Any], callback: Any = None) -> Future[Any]:
        future: Future[Any] = self._executor.submit(_call, cloudpickle.dumps(func))
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Future[Any]) -> Any:
        return future.result()

    def get_nested_backend(self) -> tuple[Any, None]:
        return SequentialBackend(nesting_level=1), None


def _call(pickled: bytes) -> Any:
    return pickle.loads(pickled)()


async def _knock(address: str) -> None:
    """Fail here if nobody answers: a `Client` that fails to start holds up the exit of its process."""
    line = await connect(address, timeout=PATIENCE, **Security().get_connection_args("client"))
    await line.close()


@contextmanager
def connected(address: str) -> Iterator[ClusterBackend]:
    """Connect to a scheduler, unless joblib is using it already; on leaving, unfinished work is cancelled."""
    active, _ = get_active_backend()
    if isinstance(active, ClusterBackend) and active.address == address:
        yield active
        return
    try:
        with ThreadPoolExecutor(1) as aside:  # in a notebook, this thread has an event loop already
            aside.submit(asyncio.run, _knock(address)).result()
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise IlpError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise IlpError(f"the Dask scheduler at {address} has no workers") from None
        try:
            yield ClusterBackend(client, address)
        except KilledWorker:
            raise IlpError("several workers died on the same piece of work, perhaps out of memory") from None
        except CancelledError:
            raise IlpError(f"the Dask scheduler at {address} was lost, or cancelled the work") from None
