"""Checking the radio and the robots' replies. Only zeros are sent."""

from collections.abc import Iterator
from contextlib import closing
from statistics import median
from time import perf_counter, sleep

from coach.codec import Reply
from coach.commands import STOP
from coach.errors import CoachError
from coach.failure import describe_failure
from coach.safety.relay import TICK, Relay
from coach.settings import Settings
from drivers.doctor.findings import Finding, Verdict, failure
from drivers.doctor.round_trip import RoundTrips
from drivers.link.messages import LinkReport
from drivers.link.radio import RadioTransmitter
from drivers.match.options import MatchOptions
from drivers.radio.roster import Roster, rosters
from drivers.radio.serial_port import SerialPort, ports_found
from drivers.radio.udp_port import UdpPort, station_address

_ROLL_CALL = 1.5  # seconds in which robots may reply
_SETTLING = 0.2  # for replies that are still on their way
_LOOK_EVERY = 0.0003
_MOST_LOST, _SLOWEST_TRIP = 0.05, 0.05


def check_radio(options: MatchOptions, settings: Settings) -> Iterator[Finding]:
    try:
        ports = rosters(settings, options.teams, options.serial or "")
    except CoachError as error:
        yield failure("radio", error)
        return
    for name, roster in ports.items():
        if not name:
            yield Finding(
                Verdict.NOTE, "radio", f"not checked. {ports_found()}", "add --serial PORT"
            )
            continue
        try:
            yield from _check_port(name, roster, settings)
        except CoachError as error:
            yield failure("radio", error)
        except OSError as error:
            yield Finding(Verdict.FIX, "radio", f"{name} was unplugged ({error})")
        except Exception as error:  # from a user's codec
            yield failure("radio", CoachError(f"the codec failed: {describe_failure(error)}"))


def _check_port(name: str, roster: Roster, settings: Settings) -> Iterator[Finding]:
    report = _send_zeros(name, roster, settings)
    radio, replies = roster.radio, dict(report.replies)
    if not report.faults:
        text = f"{name} takes {radio.codec_name} frames at {radio.baud} baud"
        yield Finding(Verdict.OK, "radio", text)
    for fault in (*report.faults, *report.notices):
        yield Finding(Verdict.FIX, "radio", fault)
    if report.faults:
        return
    if not replies:
        text = "no robot replies, and their firmware need not"
        yield Finding(Verdict.NOTE, "radio", text, "coach doctor --move shows whether they listen")
        return
    trips = _round_trips(name, roster, settings, list(replies.values()))
    for radio_id, (team, number) in roster.robots.items():
        robot = f"{team}{number} (radio id {radio_id})"
        if reply := replies.get(f"{team}{number}"):
            volts = f", battery {reply.battery:.1f} V" if reply.battery else ""
            yield judge(f"{robot} replies{volts}", trips.times[radio_id], trips.sent[radio_id])
        else:
            verdict = Verdict.FIX if number in settings.team(team).ids else Verdict.NOTE
            fix = f"switch it on, or find its id with coach doctor --move --robot {number}"
            yield Finding(verdict, "radio", f"{robot} does not reply, though others do", fix)


def judge(robot: str, times: list[float], sent: int) -> Finding:
    """The finding for a robot that answered some of `sent` frames after `times` seconds."""
    lost = 1 - len(times) / sent
    text = f"{robot}; {lost:.0%} of {sent} frames lost"
    if times:
        text += f", round trip {median(times) * 1000:.1f} ms (longest {max(times) * 1000:.1f})"
    if lost > _MOST_LOST:
        fix = "move the antennas or change the channel, unless it answers only some frames"
        return Finding(Verdict.NOTE, "radio", text, fix)
    if median(times) > _SLOWEST_TRIP:
        fix = "raise the radio's rate on the air, or switch off Wi-Fi's power saving"
        return Finding(Verdict.NOTE, "radio", text, fix)
    return Finding(Verdict.OK, "radio", text)


def _send_zeros(name: str, roster: Roster, settings: Settings) -> LinkReport:
    """Open the radio as a match does, and send zeros until every robot has replied."""
    zeros = Relay(settings, {team for team, _ in roster.robots.values()}, False).checked({})
    with closing(RadioTransmitter(name, roster, settings)) as transmitter:
        transmitter.open(now := perf_counter())
        booting = roster.radio.boot_time if transmitter.report(now).starting else 0.0
        deadline = now + booting + _ROLL_CALL
        while True:
            transmitter.send(zeros, now := perf_counter())
            transmitter.poll(now)
            report = transmitter.report(now)
            if now > deadline or (len(report.replies) == len(roster.robots) and not report.faults):
                return report
            sleep(TICK)


def _round_trips(name: str, roster: Roster, settings: Settings, replies: list[Reply]) -> RoundTrips:
    radio_ids = sorted(reply.radio_id for reply in replies)
    frame_size = len(roster.codec(settings).encode(radio_ids[0], STOP))
    numbered = all(reply.sequence is not None for reply in replies)
    station = station_address(name)
    port = UdpPort(station) if station else SerialPort(name, roster.radio.baud, running=True)
    with closing(port):
        sleep(_SETTLING)
        port.read(perf_counter())
        trips = RoundTrips(port, roster.codec(settings), radio_ids, frame_size, numbered)
        while trips.step(perf_counter()):
            sleep(_LOOK_EVERY)
    return trips
