"""Private network namespaces, and programs that run in them. No packet can leave one."""

import asyncio
import os
from contextlib import AsyncExitStack, asynccontextmanager
from subprocess import PIPE, STDOUT

from tests.support.servers import PATIENCE, ROOT, Process, Server, environment, eventually

# From the ranges kept for documentation, which the relay does not count as private.
PUBLIC = "203.0.113.1"
NAME = "ono.example.org"
PRIVATE = "10.77.0.1"
TURN_PORT = 3478
TURN = {"ONO_TURN_URLS": f"turn:{PUBLIC}:{TURN_PORT}", "ONO_TURN_SECRET": "open-sesame"}


class Network:
    def __init__(self, pid):
        self.pid = pid
        self.enter = [
            "nsenter",
            f"--target={pid}",
            "-U",
            "-n",
            "-m",
            "-w",
            "--preserve-credentials",
        ]

    async def start(self, *command, **settings):
        inherited = {k: v for k, v in environment(**settings).items() if k.lower()[-5:] != "proxy"}
        inherited["PATH"] += f"{os.pathsep}/usr/sbin"
        return await asyncio.create_subprocess_exec(
            *self.enter, *map(str, command), stdout=PIPE, stderr=STDOUT, cwd=ROOT, env=inherited
        )

    async def attempt(self, *command, **settings):
        """Runs a program to its end, and returns its exit status and output."""
        process = await self.start(*command, **settings)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
        except TimeoutError:
            process.kill()
            raise
        return process.returncode, output.decode(errors="replace")

    async def run(self, script):
        status, output = await self.attempt("sh", "-ec", script)
        assert status == 0, output

    async def is_up(self, link):
        return "state UP" in (await self.attempt("ip", "link", "show", link))[1]

    @asynccontextmanager
    async def without_direct_paths(self):
        """Lets UDP pass only to and from the relay's own port, and between its relayed ports."""
        await self.run(f"""
            nft add table inet wall
            nft 'add chain inet wall in {{ type filter hook input priority 0; }}'
            nft add rule inet wall in udp sport {TURN_PORT} accept
            nft add rule inet wall in udp dport {TURN_PORT} accept
            nft add rule inet wall in udp sport 49152-65535 udp dport 49152-65535 accept
            nft add rule inet wall in meta l4proto udp drop
        """)
        try:
            yield
        finally:
            await self.run("nft delete table inet wall")


@asynccontextmanager
async def _namespace(*unshare):
    # `cat` holds the namespace open, and ends with its input even if this process is killed.
    holder = await asyncio.create_subprocess_exec(
        *unshare, "sh", "-c", "echo ready; exec cat", stdin=PIPE, stdout=PIPE, cwd=ROOT
    )
    try:
        assert await holder.stdout.readline(), "a network namespace could not be made"
        network = Network(holder.pid)
        # IPv6 would give each new link an address a second later, and Chromium drops its requests
        # whenever its network changes.
        await network.run(
            "ip link set lo up; echo 1 > /proc/sys/net/ipv6/conf/default/disable_ipv6"
        )
        yield network
    finally:
        holder.stdin.close()
        await holder.wait()


@asynccontextmanager
async def internet():
    """One machine called `NAME` at `PUBLIC`, with a `PRIVATE` address that browsers do not offer."""
    async with _namespace("unshare", "--map-root-user", "--net", "--mount") as network:
        await network.run(f"""
            ip link add net0 type bridge
            ip link add wire0 master net0 type veth peer name wire1
            for link in net0 wire0 wire1; do ip link set $link up; done
            ip address add {PUBLIC}/24 dev net0
            ip address add {PRIVATE}/32 dev lo
            ip route add default dev net0
            echo 32768 49151 > /proc/sys/net/ipv4/ip_local_port_range
            hosts=$(mktemp)  # WebRTC in Chromium looks names up with a final dot.
            printf '127.0.0.1 localhost\\n{PUBLIC} {NAME} {NAME}.\\n' > $hosts
            mount --bind $hosts /etc/hosts
            rm $hosts
        """)
        await eventually(lambda: network.is_up("net0"))
        yield network


@asynccontextmanager
async def home(outside, number):
    """A machine behind a router of its own, which translates addresses and lets in only replies."""
    async with AsyncExitStack() as stack:
        nested = (*outside.enter, "unshare", "--net")
        router, machine = [await stack.enter_async_context(_namespace(*nested)) for _ in range(2)]
        await outside.run(f"""
            ip link add home{number} master net0 type veth peer name wan netns {router.pid}
            ip link set home{number} up
        """)
        await router.run(f"""
            ip link add lan type veth peer name eth0 netns {machine.pid}
            ip address add 203.0.113.{10 + number}/24 dev wan
            ip address add 192.168.{number}.1/24 dev lan
            ip link set wan up
            ip link set lan up
            echo 1 > /proc/sys/net/ipv4/ip_forward
            nft add table ip router
            nft 'add chain ip router out {{ type nat hook postrouting priority 100; }}'
            nft add rule ip router out oifname wan masquerade
            nft 'add chain ip router in {{ type filter hook input priority 0; }}'
            nft add rule ip router in iifname wan drop
        """)
        await machine.run(f"""
            ip address add 192.168.{number}.2/24 dev eth0
            ip link set eth0 up
            ip route add default via 192.168.{number}.1
        """)
        await eventually(lambda: machine.is_up("eth0"))
        yield machine


class Inside(Process):
    """A program in a network that this process is not in. `async with` starts and stops it."""

    network: Network
    greeting = welcome = b""

    def command(self):
        return [*self.network.enter, *self.program()]

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop()

    async def _answers(self):
        assert self.process.poll() is None, self.log
        ask = f'exec 3<>/dev/tcp/127.0.0.1/{self.port} && printf %s "$0" >&3 && head -c $1 <&3'
        greeting = self.greeting.decode()
        status, answer = await self.network.attempt("bash", "-c", ask, greeting, len(self.welcome))
        return status == 0 and answer == self.welcome.decode()


class ServerInside(Inside, Server):
    program = Server.command
    greeting, welcome = Server.greeting, Server.welcome

    def __init__(self, network, folder, arguments=(), **settings):
        super().__init__(folder, "serve", arguments, **settings)
        self.network = network
        if {"--https", "--cert"} & set(arguments):
            self.url = self.url.replace("http", "https")
            self.greeting = self.welcome = b""


class Coturn(Inside):
    """The shipped configuration, with a secret."""

    def __init__(self, network, folder):
        super().__init__(folder)
        self.network, self.port = network, TURN_PORT

    def program(self):
        return [
            *(
                "turnserver",
                "-c",
                ROOT / "deploy/turnserver.conf",
                "--pidfile=",
                "--log-file=stdout",
            ),
            *("--static-auth-secret", TURN["ONO_TURN_SECRET"], "--db", self.folder / "turn.db"),
            *("--relay-ip", PUBLIC, "--relay-threads", 1),
        ]
