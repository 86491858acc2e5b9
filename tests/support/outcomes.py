"""Writing outcomes straight into a pool's log, and waiting for workers to agree on them."""

import numpy as np
import pytest

from asknext.diagnosis import Outcome
from asknext.diagnosis.outcomes import pack_replies
from asknext.pools.revisions import Revision
from asknext.state.pool import Pool
from asknext_api.persistence import keys, outcome_log
from asknext_api.persistence.records import unpack
from asknext_api.stores.base import batches, get, tail
from tests.support.api import Api, beliefs
from tests.support.processes import wait_until


def log_of(store, name, log=keys.OUTCOMES):
    return store.run(keys.pool_partition(name), [tail(log)])[0]


def fill_log(store, name, cases):
    """Add outcomes that have no session. A case is a cause, and answers' codes by their question's place."""
    partition = keys.pool_partition(name)
    pool = Pool(unpack(store.run(partition, [get(keys.REVISION)])[0], Revision))

    def writes(cause, codes):
        answers = pack_replies(pool, np.fromiter(codes, int), np.fromiter(codes.values(), int))
        entry = outcome_log.entry_of("nobody", Outcome(cause, pool.hypotheses.generation, answers))
        return outcome_log.replacement(b"", entry)

    for some in batches(cases, 1_000):
        store.run(partition, [write for case in some for write in writes(*case)])


def assert_settled(workers, store_url, pool, **answers):
    """Wait until the workers believe what a new one does, and return that."""
    with Api(store_url) as fresh:
        expected = beliefs(fresh, pool, **answers)
    for worker in workers:
        wait_until(
            lambda each=worker: beliefs(each, pool, **answers) == pytest.approx(expected, abs=1e-9), 20
        )
    return expected
