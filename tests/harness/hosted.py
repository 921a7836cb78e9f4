"""Postgres and Redis as hosts run them: with TLS and passwords, behind PgBouncer, as a cluster, under a Sentinel."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from dataclasses import astuple
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from redis import Redis as RedisClient

from tests.harness.backends import Postgres, PostgresDatabase, Redis, _Backend, find_program, sql
from tests.harness.waiting import eventually, free_port

PASSWORD = "the-password-of-the-tests"


class Authority:
    """A certificate authority, whose own certificate is the file `path`."""

    def __init__(self, path):
        self.path, self._key = path, ec.generate_private_key(ec.SECP256R1())
        self._name = x509.Name.from_rfc4514_string(f"CN={path.stem}")
        path.write_bytes(
            self._sign(self._name, self._key, x509.BasicConstraints(True, None)).public_bytes(Encoding.PEM)
        )

    def issue(self, name, path):
        """Write a key and its certificate to one file."""
        key, subject = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={name}")
        certificate = self._sign(subject, key, x509.SubjectAlternativeName([x509.DNSName(name)]))
        path.touch(0o600)
        private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        path.write_bytes(certificate.public_bytes(Encoding.PEM) + private)
        return certificate

    def revoke(self, certificate, path):
        now = datetime.now(UTC)
        entry = x509.RevokedCertificateBuilder(certificate.serial_number, now - timedelta(hours=1)).build()
        revoked = x509.CertificateRevocationListBuilder(self._name, now - timedelta(hours=1), now + timedelta(days=1))
        path.write_bytes(revoked.add_revoked_certificate(entry).sign(self._key, SHA256()).public_bytes(Encoding.PEM))

    def _sign(self, subject, key, extension):
        now = datetime.now(UTC)
        period = now - timedelta(hours=1), now + timedelta(days=1)
        builder = x509.CertificateBuilder(self._name, subject, key.public_key(), x509.random_serial_number(), *period)
        return builder.add_extension(extension, critical=False).sign(self._key, SHA256())


class TlsPostgres(Postgres):
    """Its certificate is for `localhost`. `serving` needs TLS and a password, and `owner` a certificate of its own."""

    def __init__(self):
        super().__init__()
        self.authority, data = Authority(self.folder / "authority.pem"), self.folder / "data"
        self.certificate = self.authority.issue("localhost", data / "server.pem")
        if self._as:
            shutil.chown(data / "server.pem", "postgres", "postgres")
        with (data / "postgresql.conf").open("a") as settings:
            settings.write("ssl=on\nssl_cert_file='server.pem'\nssl_key_file='server.pem'\n")
            settings.write(f"ssl_ca_file='{self.authority.path}'\n")
        (data / "pg_hba.conf").write_text(
            "host all postgres 127.0.0.1/32 trust\n"
            "hostssl all serving 127.0.0.1/32 scram-sha-256\n"
            "hostssl all owner 127.0.0.1/32 cert\n"
        )

    def __enter__(self):
        super().__enter__()
        sql(self.url("postgres", "postgres"), f"ALTER ROLE serving PASSWORD '{PASSWORD}'")
        return self


class PgBouncer(_Backend):
    """In transaction mode, and otherwise as it is installed. It hands out its `sessions` in turn."""

    def __init__(self, postgres, sessions):
        self._program, self._behind = find_program("pgbouncer", "/usr/sbin"), postgres
        super().__init__()
        (self.folder / "users").write_text("".join(f'"{role}" ""\n' for role in ("serving", "owner", "postgres")))
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {self.folder / 'users'}\n"
            f"pool_mode = transaction\ndefault_pool_size = {sessions}\nserver_round_robin = 1\n"
            "log_connections = 0\nlog_disconnections = 0\nlog_stats = 0\n"
        )
        self.folder.chmod(0o755)

    def command(self):
        # It refuses to run as root.
        user = ["--user", "postgres"] if os.geteuid() == 0 else []
        return [self._program, *user, self.folder / "pgbouncer.ini"]

    def before(self, database):
        """The same database, reached through this pooler."""
        return PostgresDatabase(*(url.replace(f":{self._behind.port}/", f":{self.port}/") for url in astuple(database)))


class Sentinel(Redis):
    def __init__(self, primary):
        super().__init__()
        (self.folder / "sentinel.conf").write_text(f"sentinel monitor main 127.0.0.1 {primary.port} 1\n")

    def command(self):
        program, *options = super().command()
        return [program, self.folder / "sentinel.conf", "--sentinel", *options]


class ClusterNode(Redis):
    def __init__(self):
        super().__init__()
        self.bus_port = free_port()
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"

    def command(self):
        cluster = ["--cluster-enabled", "yes", "--cluster-port", str(self.bus_port), "--cluster-node-timeout", "2000"]
        passwords = ["--requirepass", PASSWORD, "--masterauth", PASSWORD]
        return [*super().command(), *cluster, *passwords, "--repl-diskless-sync-delay", "0"]

    def ask(self, *command):
        with RedisClient.from_url(self.url, decode_responses=True) as client:
            return client.execute_command(*command)

    def is_up(self):
        return self.ask("CLUSTER INFO")["cluster_state"] == "ok"


@contextmanager
def redis_cluster():
    """Yields three primaries, and then a replica of the first."""
    with ExitStack() as stack:
        *primaries, replica = nodes = [stack.enter_context(ClusterNode()) for _ in range(4)]
        for node, slots in zip(primaries, [(0, 5460), (5461, 10922), (10923, 16383)], strict=True):
            node.ask("CLUSTER ADDSLOTSRANGE", *slots)
        for number, node in enumerate(nodes):
            node.ask("CLUSTER SET-CONFIG-EPOCH", number + 1)
        for node in primaries:
            replica.ask("CLUSTER MEET", "127.0.0.1", node.port, node.bus_port)
        eventually(lambda: all(node.is_up() for node in nodes))
        replica.ask("CLUSTER REPLICATE", primaries[0].ask("CLUSTER MYID"))
        eventually(lambda: replica.ask("INFO", "replication")["master_link_status"] == "up")
        eventually(lambda: all(node.ask("CLUSTER REPLICAS", primaries[0].ask("CLUSTER MYID")) for node in primaries))
        yield nodes
