"""The baseline for hosting: a bare board for each connection, and every key sent to them all."""

import asyncio
import contextvars
import sys

import asyncssh
from textual import events
from textual.driver import Driver
from textual.geometry import Size

from tests.benchmarks.bare_board import Bare

apps = []


class Visit(asyncssh.SSHServerSession):
    def connection_made(self, channel):
        self.channel = channel

    def shell_requested(self):
        return True

    def session_started(self):
        channel, size = self.channel, Size(*self.channel.get_terminal_size()[:2])

        class Remote(Driver):
            def write(self, data):
                channel.write(data)

            def start_application_mode(self):
                self.send_message(events.Resize(size, size))

            disable_input = stop_application_mode = Driver.flush

        async def run():
            apps.append(Bare(driver_class=Remote))
            await apps[-1].run_async(size=size)

        self.task = asyncio.create_task(run(), context=contextvars.Context())

    def data_received(self, data, datatype):
        for app in apps:
            app.post_message(events.Key("right" if data == "\r" else "left", None))


class Server(asyncssh.SSHServer):
    def begin_auth(self, username):
        return False

    def session_requested(self):
        return Visit()


async def main():
    keys = [asyncssh.generate_private_key("ssh-ed25519")]
    options = {"server_host_keys": keys, "line_editor": False, "gss_host": None}
    listener = await asyncssh.listen("127.0.0.1", 0, server_factory=Server, **options)
    print(f"port {listener.get_port()} open", file=sys.__stdout__, flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
