"""How soon diagnostics follow a keystroke, and the server's memory over many edits.

python benchmarks/lsp.py REPOSITORY [FILE] [EDITS]
"""

import asyncio
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from lsprotocol import types
from pygls.lsp.client import LanguageClient

SENTENCE = "\n- Never call `src/gone_{}.py` from a handler, since it blocks the loop.\n"


def megabytes(process: int) -> int:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process)])) // 1024


async def measure(root: Path, name: str, edits: int) -> None:
    client, arrived = LanguageClient("benchmark", "1"), asyncio.Queue[int]()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
        lambda params: arrived.put_nowait(params.version)
    )
    await client.start_io("icm", "lsp")
    able = types.ClientCapabilities()
    await client.initialize_async(types.InitializeParams(able, root_uri=root.as_uri()))
    uri, text = (root / name).as_uri(), (root / name).read_text("utf-8")
    opened = types.TextDocumentItem(uri, "markdown", 0, text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(opened))
    await arrived.get()

    keys = "".join(map(SENTENCE.format, range(edits)))[:edits]
    delays = []
    for version, key in enumerate(keys, 1):
        text += key
        change = types.TextDocumentContentChangeWholeDocument(text)
        document = types.VersionedTextDocumentIdentifier(version, uri)
        start = time.perf_counter()
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        while await arrived.get() != version:
            pass
        delays.append((time.perf_counter() - start) * 1000)
        if version % (edits // 4) == 0:
            print(f"after {version:,} edits: {megabytes(client._server.pid)} MB")
    print(f"median {median(delays):.0f} ms, 95th percentile {quantiles(delays, n=20)[-1]:.0f} ms")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


if __name__ == "__main__":
    folder, file, count = [*sys.argv[1:], *["AGENTS.md", "2000"][len(sys.argv) - 2 :]]
    asyncio.run(measure(Path(folder).resolve(), file, int(count)))
