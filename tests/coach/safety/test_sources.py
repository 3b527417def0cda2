from coach.safety.sources import MAX_SENDERS, Source, Sources

OURS, RESTARTED = Source("10.0.0.1", 4000), Source("10.0.0.1", 4001)
NEXT_FIELD, WIFI = Source("10.0.0.2", 4000, "Autoref\x1b", "abc"), Source("10.1.0.1", 4000)


class Network:
    def __init__(self, *chosen):
        self.sources, self.now = Sources("vision", "--vision-from", chosen), 0.0

    def run(self, *senders, seconds=1.5):
        """Each sender is a source, or one and its camera. Gives those accepted at the end."""
        for _ in range(round(seconds * 60)):
            self.now += 1 / 60
            accepted = [sender for sender in senders if self.send(sender)]
        return accepted

    def send(self, sender, packet=None):
        source, camera = (sender, 0) if isinstance(sender, Source) else sender
        return self.sources.accepts(source, self.now, packet, camera)

    def play(self, *senders):
        self.run(*senders)
        self.sources.confirm()
        return self

    @property
    def faults(self):
        return "".join(self.sources.faults(self.now))

    @property
    def notices(self):
        return "".join(self.sources.notices(self.now))


def test_two_before_play_are_unclear_until_one_goes():
    network = Network()
    assert network.run(NEXT_FIELD) == [NEXT_FIELD]
    assert network.play(NEXT_FIELD, OURS).run(NEXT_FIELD, OURS) == []
    assert "10.0.0.1:4000 or 10.0.0.2:4000 (Autoref): choose with --vision-from" in network.faults
    assert network.run(OURS) == [OURS]
    assert not network.faults


def test_one_can_be_chosen_by_host_port_name_or_identifier():
    for choice in "10.0.0.2", "10.0.0.2:4000", "AUTOREF\x1b", "abc":
        network = Network(choice)
        assert network.run(OURS, NEXT_FIELD) == [NEXT_FIELD]
        assert not network.faults
        assert "10.0.0.1:4000" in network.notices


def test_a_stranger_in_play_is_named_and_never_takes_over():
    for stranger in NEXT_FIELD, RESTARTED, (NEXT_FIELD, 5):
        network = Network().play(OURS)
        assert network.run(stranger, OURS) == [OURS]
        assert "ignoring the vision at 10.0.0." in network.notices
        assert not network.faults
        assert network.run(stranger, seconds=5) == []
        assert network.run(OURS) == [OURS]
        assert not network.notices


def test_only_our_own_computer_can_replace_a_silent_sender():
    network = Network().play(OURS)
    assert network.run(NEXT_FIELD) == []
    assert network.run(NEXT_FIELD, RESTARTED, seconds=0.3) == [RESTARTED]
    assert network.run(OURS, RESTARTED) == [RESTARTED]


def test_a_stranger_at_the_head_of_a_backlog_is_not_a_restart():
    network = Network().play(OURS)
    network.now += 2
    assert [network.send(sender) for sender in (RESTARTED, RESTARTED, OURS)] == [False, False, True]


def test_cameras_may_be_on_several_computers_and_ours_may_add_one():
    second = NEXT_FIELD, 1
    network = Network().play(OURS, second)
    assert network.run(OURS, second, (RESTARTED, 2)) == [OURS, second, (RESTARTED, 2)]


def test_a_sender_of_geometry_cannot_go_on_to_take_our_camera():
    network = Network().play(OURS, (NEXT_FIELD, None))
    assert network.run(OURS, (NEXT_FIELD, None)) == [OURS, (NEXT_FIELD, None)]
    assert network.run(NEXT_FIELD, OURS) == [OURS]


def test_one_program_heard_through_two_networks_is_one_source():
    network = Network()
    for number in range(100):
        network.now += 1 / 60
        network.send(WIFI, b"%d" % (number - 20))
        network.send(OURS, b"%d" % number)
    assert not network.faults
    network.sources.confirm()
    assert network.run(WIFI) == [WIFI]
    assert network.run(OURS) == [OURS]


def test_many_strangers_cannot_push_ours_out():
    network = Network().play(OURS)
    assert not any(network.send(Source("10.0.0.9", port)) for port in range(10 * MAX_SENDERS))
    assert network.run(OURS) == [OURS]
