"""A push service on loopback, and the browsers behind it. It shares no code with the site."""

import json
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

#: In place of a status: no answer comes until the service closes.
HANG = "hang"


def encode(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Device:
    """One browser's subscription."""

    def __init__(self, origin):
        self.origin = origin
        # With an escape, as Edge's have.
        self.path = f"/push/?token={secrets.token_hex(16)}%2b%3d"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.form = {
            "endpoint": origin + self.path,
            "p256dh": encode(self._public),
            "auth": encode(self._auth),
        }
        #: What its next requests are answered with, each as a status and headers. Then it is 201.
        self.answers = []
        #: The headers of every request, and the bodies of those that were accepted.
        self.requests, self.bodies = [], []

    def answer(self, status, **headers):
        self.answers.append((status, {k.replace("_", "-"): v for k, v in headers.items()}))

    @property
    def inbox(self):
        return [json.loads(self._decrypt(body)) for body in self.bodies]

    def _decrypt(self, body):
        """RFC 8291."""
        salt, senders, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(senders))
        info = b"WebPush: info\0" + self._public + senders
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")

    def claims(self, public_key):
        """Of the latest request's token, which must be good and signed with that key (RFC 8292)."""
        scheme, parameters = self.requests[-1]["Authorization"].split(" ", 1)
        given = dict(each.strip().split("=", 1) for each in parameters.split(","))
        assert (scheme, given["k"]) == ("vapid", public_key)
        signed, signature = given["t"].rsplit(".", 1)
        halves = decode(signature)[:32], decode(signature)[32:]
        in_der = encode_dss_signature(*map(int.from_bytes, halves))
        _point(decode(public_key)).verify(in_der, signed.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(decode(part)) for part in signed.split("."))
        assert (header["alg"], claims["aud"]) == ("ES256", self.origin)
        assert 0 < claims["exp"] - time.time() <= 24 * 60 * 60
        return claims


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        device = self.server.devices[self.path]
        status, headers = device.answers.pop(0) if device.answers else (201, {})
        device.requests.append(self.headers)
        if status == HANG:
            self.server.may_hang_up.wait()
            return
        if status == 201:
            device.bodies.append(body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST  # noqa: N815

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 100

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.may_hang_up = {}, threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def new_device(self):
        device = Device(self.origin)
        self.devices[device.path] = device
        return device

    def subscribe(self, client, **options):
        """A new device, for whoever a test client is."""
        device = self.new_device()
        assert (
            client.post("/notifications/subscribe/", data=device.form, **options).status_code == 200
        )
        return device

    def __exit__(self, *exception):
        self.may_hang_up.set()
        self.shutdown()
        self.server_close()
