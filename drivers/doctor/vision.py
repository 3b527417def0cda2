"""Listening to vision for a moment, and judging what came."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from ipaddress import IPv4Address, IPv4Network
from itertools import combinations, pairwise
from math import dist
from select import select
from time import perf_counter

import psutil

from coach.errors import CoachError
from coach.model.detections import CameraFrame, Geometry
from coach.safety.geometry import disagreement
from coach.safety.sources import Source
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.linked import vision_address
from drivers.doctor.findings import Finding, Verdict, failure
from drivers.match.options import MatchOptions
from drivers.udp import LARGEST_DATAGRAM, Listener, interfaces
from drivers.vision.codec import decode
from drivers.vision.rounds import RoundGatherer

LISTEN = 2.0
_BRIEFLY = 0.3
_SLOWEST_RATE = 25
_MOST_LOST = 0.05
_STEADY = 0.8  # the share of frames in which a thing should be seen
_GHOST = 0.1  # and below this it is a misreading
_APART = 0.15  # metres between sightings that cannot be one thing
_PATTERN = "check its pattern, the light on it, and SSL-Vision's colour calibration"


class VisionSample:
    """All that arrives on one address in a few seconds, from `chosen` senders if any are."""

    def __init__(
        self, address: str, interface: str | None, seconds: float, chosen: Sequence[str] = ()
    ) -> None:
        self.cameras: dict[int, list[CameraFrame]] = defaultdict(list)
        self.senders: dict[int, set[str]] = defaultdict(set)  # by camera
        self.geometry: Geometry | None = None
        self.unreadable = 0
        self.ignored: set[str] = set()
        self._order = RoundGatherer()
        with closing(Listener(address, interface)) as listener:
            deadline = perf_counter() + seconds
            while (left := deadline - perf_counter()) > 0:
                select([listener.socket], [], [], left)
                with suppress(OSError):
                    datagram, (host, port) = listener.socket.recvfrom(LARGEST_DATAGRAM)
                    if chosen and not Source(host, port).is_among(chosen):
                        self.ignored.add(host)
                    else:
                        self._take(datagram, host)

    def _take(self, datagram: bytes, sender: str) -> None:
        frame, geometry = decode(datagram, perf_counter())
        self.geometry = geometry or self.geometry
        self.unreadable += not (frame or geometry)
        if frame:
            self.senders[frame.camera].add(sender)
            if self._order.add(frame):
                self.cameras[frame.camera].append(frame)


def check_vision(options: MatchOptions, settings: Settings) -> Iterator[Finding]:
    address, found = vision_address(options, settings), interfaces()
    listed = ", ".join(f"{name} {ip}" for ip, name in found.items())
    yield Finding(Verdict.OK, "network", f"interfaces: {listed or 'none'}")
    try:
        sample = VisionSample(address, options.interface, LISTEN, settings.network.vision_from)
    except CoachError as error:
        yield failure("vision", error)
        return
    if not sample.cameras:
        fix = _fix_for_silence(options, settings, sample)
        yield Finding(Verdict.FIX, "vision", f"no camera frames on {address} in {LISTEN:g} s", fix)
        return
    senders = sorted(set().union(*sample.senders.values()))
    sources = ", ".join(f"{sender}{_route(sender)}" for sender in senders)
    yield Finding(Verdict.OK, "vision", f"arrives on {address} from {sources}")
    for camera in sorted(sample.cameras):
        yield _camera(camera, sample, settings)
    yield _field(sample.geometry, options, settings)
    yield from _robots(sample, options, settings)
    yield _ball(sample)


def _fix_for_silence(options: MatchOptions, settings: Settings, sample: VisionSample) -> str:
    if sample.ignored:
        return (
            f"only {', '.join(sorted(sample.ignored))} sends, which network.vision_from leaves out"
        )
    if sample.unreadable:
        return (
            f"{sample.unreadable} packets came that are not SSL-Vision's. "
            "Is this the port of the game controller or of tracked vision?"
        )
    if not (options.vision or options.on_grsim):
        with suppress(CoachError):
            if VisionSample(settings.network.grsim_vision, options.interface, _BRIEFLY).cameras:
                return f"a simulator sends on {settings.network.grsim_vision}: add --grsim"
    if options.interface:
        return "try without --interface, which listens on all of them"
    sender = "grSim" if options.on_grsim else "SSL-Vision's capture"
    alone = all(IPv4Address(ip).is_loopback for ip in interfaces())
    return (
        f"start {sender}, and give its address with --vision; "
        + "this machine is on no network, so plug the cable in; " * alone
        + "let UDP through the firewall. Wi-Fi and VPNs often drop multicast."
    )


def _route(sender: str) -> str:
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            with suppress(ValueError):  # not IPv4
                network = IPv4Network(f"{entry.address}/{entry.netmask}", strict=False)
                if IPv4Address(sender) in network:
                    return f" (on {name})"
    return ""


def _camera(camera: int, sample: VisionSample, settings: Settings) -> Finding:
    frames, topic = sample.cameras[camera], f"camera {camera}"
    if len(sample.senders[camera]) > 1:
        text = f"is sent by both {' and '.join(sorted(sample.senders[camera]))}"
        return Finding(Verdict.FIX, topic, text, "close one, or name ours in network.vision_from")
    span = frames[-1].received - frames[0].received
    rate = (len(frames) - 1) / span if span else 0.0
    lost = max(1 - len(frames) / max(frames[-1].number - frames[0].number + 1, 1), 0.0)
    gap = max((b.received - a.received for a, b in pairwise(frames)), default=LISTEN)
    text = f"{rate:.0f} frames a second, {lost:.0%} lost, longest gap {gap * 1000:.0f} ms"
    if gap >= settings.safety.vision_timeout:
        fix = "robots stop at such gaps: use a cable, and close busy programs on both machines"
        return Finding(Verdict.FIX, topic, text, fix)
    if lost > _MOST_LOST:
        return Finding(Verdict.NOTE, topic, text, "use a cable rather than Wi-Fi")
    if rate < _SLOWEST_RATE:
        return Finding(Verdict.NOTE, topic, text, "shorten the exposure, or lower the resolution")
    return Finding(Verdict.OK, topic, text)


def _field(geometry: Geometry | None, options: MatchOptions, settings: Settings) -> Finding:
    if geometry is None:
        size = f"{settings.field.length:g} x {settings.field.width:g} m"
        return Finding(Verdict.NOTE, "field", f"vision announced none; the settings say {size}")
    if not options.on_grsim and (fault := disagreement(settings.field, geometry)):
        return Finding(Verdict.FIX, "field", fault)
    return Finding(Verdict.OK, "field", "{length:g} x {width:g} m".format_map(geometry.field))


def _robots(sample: VisionSample, options: MatchOptions, settings: Settings) -> Iterator[Finding]:
    shares: dict[tuple[Team, int], float] = defaultdict(float)
    twins: Counter[tuple[Team, int]] = Counter()
    for frames in sample.cameras.values():
        counts = Counter(robot for frame in frames for robot in {r[:2] for r in frame.robots})
        for robot, count in counts.items():
            shares[robot] = min(shares[robot] + count / len(frames), 1.0)
    latest = zip(*(reversed(frames) for frames in sample.cameras.values()), strict=False)
    rounds = [[robot for frame in frames for robot in frame.robots] for frames in latest]
    for robots in rounds:
        pairs = combinations(robots, 2)
        twins.update({a[:2] for a, b in pairs if a[:2] == b[:2] and dist(a[2:4], b[2:4]) > _APART})
    seen = [f"{team}{n}" for (team, n), share in sorted(shares.items()) if share > _GHOST]
    if seen:
        yield Finding(Verdict.OK, "robots", f"seen: {', '.join(seen)}")
    for team in options.teams:
        for number in settings.team(team).ids:
            name, share = f"{team}{number}", shares[team, number]
            if share <= _GHOST:
                fix = f"put it on the field, or list those that play in {team}.ids; else {_PATTERN}"
                yield Finding(Verdict.FIX, "robots", f"{name} is not seen", fix)
            elif twins[team, number] > len(rounds) / 2:
                fix = "give each robot its own pattern; if it is one robot, realign the cameras"
                yield Finding(Verdict.FIX, "robots", f"{name} is seen in two places", fix)
            elif share < _STEADY:
                text = f"{name} is seen in only {share:.0%} of the frames"
                yield Finding(Verdict.FIX, "robots", text, _PATTERN)


def _ball(sample: VisionSample) -> Finding:
    cameras = sample.cameras.values()
    share = sum(sum(bool(f.balls) for f in frames) / len(frames) for frames in cameras)
    if any(sum(len(f.balls) > 1 for f in frames) > len(frames) / 2 for frames in cameras):
        return Finding(Verdict.NOTE, "ball", "several are seen", "remove all else that is orange")
    if share < _STEADY:
        fix = "put it on the field, in the open; else recalibrate orange in SSL-Vision"
        return Finding(Verdict.NOTE, "ball", f"seen in {share:.0%} of the frames", fix)
    return Finding(Verdict.OK, "ball", "seen")
