"""A relay on loopback that makes a connection as slow as a poor mobile one."""

import asyncio
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

BYTES_A_SECOND = 256_000 / 8
ROUND_TRIP = 0.15
_PACKET = 1400


async def _carry(reader, writer, count):
    """Pass packets on, each after those before it and its own time on the wire."""
    loop, on_the_way = asyncio.get_running_loop(), asyncio.Queue()

    async def deliver():
        while True:
            due, packet = await on_the_way.get()
            await asyncio.sleep(due - loop.time())
            if not packet:
                return
            writer.write(packet)

    delivery, free_at, packet = asyncio.create_task(deliver()), 0, b"start"
    try:
        with suppress(ConnectionError):
            while packet:
                packet = await reader.read(_PACKET)
                count(len(packet))
                free_at = max(free_at, loop.time()) + len(packet) / BYTES_A_SECOND
                on_the_way.put_nowait((free_at + ROUND_TRIP / 2, packet))
            await delivery
    finally:
        delivery.cancel()
        writer.close()


@asynccontextmanager
async def slow_link(port):
    """Clients connect to `link.port`. `link.sent` counts the bytes that the server has sent."""
    link, carriers = SimpleNamespace(sent=0), []

    def count(size):
        link.sent += size

    async def connected(from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        carriers.append(asyncio.create_task(_carry(from_client, to_server, lambda _: None)))
        carriers.append(asyncio.create_task(_carry(from_server, to_client, count)))

    relay = await asyncio.start_server(connected, "127.0.0.1", 0)
    link.port = relay.sockets[0].getsockname()[1]
    try:
        yield link
    finally:
        relay.close()
        for carrier in carriers:
            carrier.cancel()
        await asyncio.gather(*carriers, return_exceptions=True)
