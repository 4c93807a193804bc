"""An SMTP server on a free loopback port. It prints its port, and then each message as a mail reader would show it.

Given a certificate and its key, it insists on STARTTLS and on the login `ci` with the password `open-mail-9`.
"""

import asyncio
import email
import email.policy
import logging
import ssl
import sys
from typing import Any

from aiosmtpd.smtp import SMTP, AuthResult, Envelope


class Printer:
    async def handle_DATA(self, _server: SMTP, _session: object, envelope: Envelope) -> str:
        message: Any = email.message_from_bytes(envelope.original_content or b"", policy=email.policy.default)
        body = message.get_body().get_content()
        headers = (f"{name}: {value}" for name, value in message.items())
        print(f"Recipients: {' '.join(envelope.rcpt_tos)}", *headers, "", body, "End", sep="\n", flush=True)
        return "250 OK"


def authenticate(_server: object, _session: object, _envelope: object, _mechanism: str, login: Any) -> AuthResult:
    return AuthResult(success=(login.login, login.password) == (b"ci", b"open-mail-9"), handled=False)


async def serve(files: list[str]) -> None:
    options: dict[str, Any] = {"hostname": "localhost"}
    if files:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(files[0], files[1])
        options.update(tls_context=context, require_starttls=True, auth_required=True, authenticator=authenticate)
    server = await asyncio.get_running_loop().create_server(lambda: SMTP(Printer(), **options), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    logging.disable()
    asyncio.run(serve(sys.argv[1:]))
