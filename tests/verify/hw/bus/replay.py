"""A cocotb test of a wrapped core. It replays what a host did to the bare one, with random stalls.

The file that SCRIPT names has the core's identification and the host's steps. All the while, the test tries
accesses that must be refused, and watches the outputs for X and Z.
"""

import itertools
import json
import os
import random
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge, with_timeout
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp

ID, STATUS, COMMAND, RESET, ENABLE, PENDING, PARAMETERS = 0x0, 0x4, 0x8, 0xC, 0x10, 0x14, 0x20
BUSY = 1
BUS_OUTPUTS = "awready", "wready", "bresp", "bvalid", "arready", "rdata", "rresp", "rvalid"
SCRIPT = json.loads(Path(os.environ["SCRIPT"]).read_text())


def window(region):
    return (region + 1) << 22


async def watch(signal):
    while True:
        assert signal.value.is_resolvable, f"{signal._name} is {signal.value}"
        await signal.value_change


async def serve_key(dut, key):
    """MicroEliece's key memory, which is slow both to grant and to answer."""
    owed = []
    while True:
        grants, answers = random.random() < 0.7, bool(owed) and random.random() < 0.7
        dut.key_grant_i.value = grants
        dut.key_valid_i.value = answers
        dut.key_data_i.value = int.from_bytes(owed.pop(0), "little") if answers else random.getrandbits(32)
        await RisingEdge(dut.aclk)
        if dut.key_reset_o.value:
            owed.clear()
        elif grants and dut.key_request_o.value:
            at = 4 * int(dut.key_address_o.value)
            owed.append(key[at : at + 4])


class Host:
    def __init__(self, dut):
        self.dut = dut
        self.bus = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axi"), dut.aclk)
        self.key = bytearray()

    def stall(self, stalls):
        """Stalls cost Python a call in each cycle, so they are off while the core works alone."""
        write, read = self.bus.write_if, self.bus.read_if
        for channel in write.aw_channel, write.w_channel, write.b_channel, read.ar_channel, read.r_channel:
            pauses = (random.random() < 0.4 for _ in itertools.count())
            channel.set_pause_generator(pauses if stalls else None)
            channel.pause = False

    async def write(self, address, data, response=AxiResp.OKAY):
        assert (await self.bus.write(address, data)).resp == response, f"write to {address:#x}"

    async def read(self, address, length, response=AxiResp.OKAY):
        answer = await self.bus.read(address, length)
        assert answer.resp == response, f"read of {address:#x}"
        return answer.data

    async def set(self, address, value, response=AxiResp.OKAY):
        await self.write(address, value.to_bytes(4, "little"), response)

    async def get(self, address):
        return int.from_bytes(await self.read(address, 4), "little")

    async def refused(self, address):
        await self.set(address, random.getrandbits(32), AxiResp.SLVERR)
        assert await self.read(address, 4, AxiResp.SLVERR) == bytes(4)

    async def load(self, region, data, is_whole):
        if hasattr(self.dut, "key_data_i") and region == 3:
            self.key[:] = bytes.fromhex(data)
            return
        words = bytes.fromhex(data) + bytes(-len(data) // 2 % 4)
        await self.write(window(region), words[:4])
        await self.refused(window(region) + 8)
        await self.write(window(region), b"\xff", AxiResp.SLVERR)
        if len(words) > 4:
            # The status is read meanwhile, so that reads and writes meet.
            rest = cocotb.start_soon(self.write(window(region) + 4, words[4:]))
            assert not await self.get(STATUS) & BUSY
            await rest
        if is_whole:
            await self.refused(window(region) + len(words))

    async def unload(self, region, data, is_whole):
        expected = bytes.fromhex(data)
        assert (await self.read(window(region), len(expected))).hex() == data, f"region {region}"
        if is_whole:
            await self.refused(window(region) + len(expected) + -len(expected) % 4)

    async def run(self, operation, cycles, status):
        await self.set(COMMAND, operation)
        if cycles > 150:
            assert await self.get(STATUS) & 0xF == BUSY
            assert not self.dut.irq.value
            await self.set(COMMAND, 0, AxiResp.SLVERR)
            await self.refused(window(random.randrange(4)))
        if not self.dut.irq.value:
            self.stall(False)
            await with_timeout(RisingEdge(self.dut.irq), 10 * (4 * cycles + 100), "ns")
            self.stall(True)
        assert await self.get(STATUS) & 0xF == status
        assert await self.get(PENDING) == 1
        await self.set(PENDING, 1)
        assert not self.dut.irq.value


@cocotb.test(timeout_time=1, timeout_unit="sec")
async def replay(dut):
    # One cycle of reset must do, with X in every register and on every input.
    dut.aresetn.value = 0
    Clock(dut.aclk, 10, "ns").start(start_high=False)
    await RisingEdge(dut.aclk)
    dut.aresetn.value = 1
    for name in "awvalid", "wvalid", "arvalid":
        dut[f"s_axi_{name}"].value = 0
    await RisingEdge(dut.aclk)
    for name in *(f"s_axi_{name}" for name in BUS_OUTPUTS), "irq":
        cocotb.start_soon(watch(dut[name]))
    host = Host(dut)
    host.stall(True)
    await ClockCycles(dut.aclk, 1)
    if hasattr(dut, "key_data_i"):
        cocotb.start_soon(serve_key(dut, host.key))
        for name in "key_reset_o", "key_request_o":
            cocotb.start_soon(watch(dut[name]))

    assert await host.get(ID) == SCRIPT["id"]
    assert [await host.get(PARAMETERS + 4 * i) for i in range(4)] == SCRIPT["parameters"]
    assert await host.get(STATUS) == 0
    await host.refused(0x18)
    await host.set(ENABLE, 1)
    for step, *arguments in SCRIPT["steps"]:
        await getattr(host, step)(*arguments)
    await host.set(RESET, 1)
    assert await host.get(STATUS) == 0
