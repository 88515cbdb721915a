"""Batches on a two-node Ray cluster, which test_cluster.py runs on a network that has only loopback."""

import os
import shlex
import subprocess
from pathlib import Path

from PIL import Image

from tests.showtable.common import COMMAND, wait_for

HERE = Path.cwd()


def paint(prompt, size, seed):
    with Path(os.environ["PAINTERS"]).open("a") as log:
        print(os.getpid(), repr(os.environ.get("CUDA_VISIBLE_DEVICES")), file=log)
    return Image.new("RGB", size, "teal")


def start_batch(address, *arguments):
    """The command, with a folder `private` that no worker can see."""
    batch = shlex.join([*COMMAND, "batch", *arguments, "--ray", address])
    script = f"mount -t tmpfs none private && cp brand/* private && rm -rf brand/* && {batch}"
    return subprocess.Popen(["unshare", "-m", "sh", "-c", script if "--theme" in arguments else batch])


def main():
    import psutil
    import pytest
    from ray._private.node import Node
    from ray.cluster_utils import Cluster

    from tests.fakes.chat_server import ChatServer
    from tests.graphs.samples import APPROVE, DESCRIBE

    # Even with the dashboard and usage statistics off, this process would ask which cloud it is in.
    Node.start_api_server = lambda *arguments, **options: None
    os.environ["PAINTERS"] = str(HERE / "painters.txt")
    with ChatServer(pytest.MonkeyPatch(), lambda request: APPROVE if request.images else DESCRIBE):
        node = {"num_cpus": 1, "num_gpus": 1, "node_ip_address": "127.0.0.1", "include_dashboard": False}
        cluster = Cluster(initialize_head=True, head_node_args=node, enable_token_auth=False)
        cluster.add_node(**node)

        batch = start_batch(cluster.address, "t.jsonl", "--out", "ray", "--theme", "private/brand.toml")
        wait_for(lambda: batch.poll() is not None or len(list(HERE.glob("ray/*.png"))) >= 10, 300)
        mine = psutil.Process().children(recursive=True)
        next(child for child in mine if "".join(child.cmdline()).startswith("ray::Worker")).kill()
        assert len(list(HERE.glob("ray/*.png"))) < 50, "the kill came too late to test anything"
        assert batch.wait() == 0

        models = "--model openai:m --generator python:tests.showtable.two_nodes:paint --editor openai:unused"
        flags = f"few.jsonl --out painted --preset paper --size 640x450 {models}"
        assert start_batch(cluster.address, *flags.split()).wait() == 0

        from showtable import Settings
        from showtable import batch as batches
        from showtable.batch import cluster as hiring
        from showtable.batch.shipping import Shipment

        hiring.pack = lambda settings: Shipment(settings, {"n" * 300: b""}, {})  # no worker can unpack this
        batches.run_batch(HERE / "few.jsonl", HERE / "unstarted", Settings(), workers=1, ray=cluster.address)
        cluster.shutdown()


if __name__ == "__main__":
    main()
