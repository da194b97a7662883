"""The certificate for a phone's camera page. Browsers give their camera only to HTTPS."""

import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from scorekeeper.errors import UnorefError
from scorekeeper.phrases import tr
from scorekeeper.saving import save
from scorekeeper.store.folder import CERTIFICATE

VALID = timedelta(days=800)  # iPhones accept no more than 825 days
RENEWED = timedelta(days=730)


def certificate(folder: Path, address: str) -> Path:
    """A file with the key and the certificate, made on first use and kept, because a new one brings a new warning.

    The key of the authority that signs it is thrown away, so nothing else can ever be signed with it.
    """
    path = folder / CERTIFICATE
    try:
        if not path.exists() or time.time() - path.stat().st_mtime > RENEWED.total_seconds():
            import trustme  # it takes 10 MB, and is needed once in two years

            now = datetime.now(UTC)
            issued = trustme.CA(organization_name="unoref").issue_cert(
                address, organization_name="unoref", not_before=now - timedelta(days=2), not_after=now + VALID
            )
            save(path, issued.private_key_and_cert_chain_pem.bytes(), private=True)
    except OSError as error:
        raise UnorefError(
            tr("Cannot keep the phone's certificate at {path}: {cause}.", path=path, cause=error.strerror)
        ) from None
    return path
