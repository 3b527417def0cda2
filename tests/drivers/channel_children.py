import time


def echo(channel):
    while not channel.closed:
        for message in channel.receive(1.0):
            channel.send(message)
    channel.send("goodbye")


def deaf(channel):
    channel.send("ready")
    time.sleep(60)
