"""A Redis Cluster and a primary watched by a Sentinel, on this machine."""

import contextlib

from tests.support.processes import Redis, free_port, wait_until

_SLOTS = 16384


@contextlib.contextmanager
def cluster(folder):
    """Three primaries. Yields them and their store URL."""
    with contextlib.ExitStack() as stack:
        nodes, buses = [], []
        for number in range(3):
            buses.append(free_port())
            settings = (
                "cluster-enabled yes",
                f"cluster-port {buses[-1]}",
                "cluster-require-full-coverage no",
            )
            nodes.append(stack.enter_context(Redis(folder / f"node{number}", *settings, *Redis.DURABLE)))
            slots = range(_SLOTS * number // 3, _SLOTS * (number + 1) // 3)
            nodes[-1].call("CLUSTER", "ADDSLOTSRANGE", slots[0], slots[-1])
            nodes[-1].call("CLUSTER", "MEET", "127.0.0.1", nodes[0].port, buses[0])
        wait_until(lambda: all(map(is_formed, nodes)))
        yield nodes, "redis+cluster://" + ",".join(f"127.0.0.1:{node.port}" for node in nodes)


def is_formed(node):
    info = node.call("CLUSTER", "INFO")
    return b"cluster_state:ok" in info and b"cluster_slots_ok:%d" % _SLOTS in info


@contextlib.contextmanager
def watched(folder):
    """Yields the primary, its replica and their store URL."""
    with (
        Redis(folder / "primary", "repl-diskless-sync-delay 0") as primary,
        Redis(folder / "replica", f"replicaof 127.0.0.1 {primary.port}") as replica,
    ):
        wait_until(lambda: replica.call("INFO")["master_link_status"] == "up")
        watching = (
            f"sentinel monitor main 127.0.0.1 {primary.port} 1",
            "sentinel down-after-milliseconds main 1500",
        )
        with Redis(folder / "sentinel", *watching, sentinel=True) as sentinel:
            wait_until(lambda: b"ok" in next(iter(sentinel.call("SENTINEL", "REPLICAS", "main")), []))
            yield primary, replica, f"redis+sentinel://127.0.0.1:{sentinel.port}/main"
