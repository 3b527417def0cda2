"""A stand-in for the game controller's team port, written from the protocol's description."""

import socket
import socketserver
import threading
import uuid
from contextlib import suppress
from io import BytesIO

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.hashes import SHA256
from google.protobuf.proto import parse_length_prefixed, serialize_length_prefixed

from drivers.generated import team_pb2 as wire


class TeamPort(socketserver.ThreadingTCPServer):
    """Keeps each accepted registration and request, but pings, in `heard` as (name, value)."""

    daemon_threads = True

    def __init__(self, public_key=None):
        super().__init__(("127.0.0.1", 0), Connection)
        self.port, self.public_key = self.server_address[1], public_key
        self.heard, self.connections, self.refusal, self.greeting = [], [], "", None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def hang_up(self):
        while self.connections:
            with suppress(OSError):
                self.connections.pop().shutdown(socket.SHUT_RDWR)

    def close(self):
        self.shutdown()
        self.hang_up()
        self.server_close()


class Connection(socketserver.StreamRequestHandler):
    def handle(self):
        port = self.server
        port.connections.append(self.connection)
        with suppress(OSError):
            if port.greeting is not None:
                self.wfile.write(port.greeting)
                self.rfile.read()
                return
            self.reply("")
            login = parse_length_prefixed(wire.Registration, self.rfile)
            if login is None or not self.reply(self.objection(login)):
                return
            port.heard.append((login.team_name, wire.Colour.Name(login.team)))
            while request := parse_length_prefixed(wire.Request, self.rfile):
                name = request.WhichOneof("request")
                refusal = port.refusal if name != "ping" else ""
                if self.reply(self.objection(request) or refusal) and name != "ping":
                    port.heard.append((name, getattr(request, name)))

    def objection(self, message):
        if self.server.public_key is None:
            return ""
        if message.signature.token != self.token:
            return "Missing signature"
        signature, message.signature.pkcs1v15 = message.signature.pkcs1v15, b""
        try:
            self.server.public_key.verify(
                signature, message.SerializeToString(), PKCS1v15(), SHA256()
            )
        except InvalidSignature:
            return "Invalid signature"
        return ""

    def reply(self, objection):
        self.token, framed = str(uuid.uuid4()), BytesIO()
        status = wire.REJECTED if objection else wire.OK
        reply = wire.Reply(status_code=status, reason=objection, next_token=self.token)
        serialize_length_prefixed(wire.Answer(reply=reply), framed)
        self.wfile.write(framed.getvalue())
        return not objection
