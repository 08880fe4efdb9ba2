"""Scoring links, which let their holder record one match with no account.

A link's key is a signature over the match's id, `link_number` and `link_salt`. So it is stored
nowhere, can be printed again at any time, and is revoked by changing either of the two.
"""

from base64 import urlsafe_b64encode

import segno
import zxingcpp
from django.db.models import F, Value
from django.db.models.functions import Concat, Greatest, Left, Length
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.safestring import SafeString, mark_safe

from clubs.access import Visitor, require_organiser
from clubs.writing import writing
from matches.models import Match, new_link_salt

KEY_PREFIX = "score_"
REVOKED = "This scoring link has been revoked, or is for another match. Ask an organiser."
# A restore draws this many characters at the end of a salt again. The rest names the match.
_REDRAWN = 8
# The blank modules round a QR code.
_MARGIN = 4
# Runs of dark modules and of light ones, longest first, and how a path draws or passes each.
_STROKES = [
    stroke for n in range(7, 0, -1) for stroke in (("\x00" * n, f"h{n}"), ("\xff" * n, f"m{n} 0"))
]


def key_of(match: Match) -> str:
    """Return the secret key of the match's present scoring link."""
    signed = f"{match.id}:{match.link_number}" + (match.link_salt and f":{match.link_salt}")
    signature = salted_hmac("scoring link", signed, algorithm="sha256")
    return KEY_PREFIX + urlsafe_b64encode(signature.digest()[:15]).decode()


def key_is_valid(key: str, match: Match) -> bool:
    """Whether `key` is that of the match's present scoring link."""
    return constant_time_compare(key.encode(errors="replace"), key_of(match))


def link_of(match: Match, origin: str) -> str:
    """Return the scoring link's URL. It holds the key, so show it to organisers only."""
    return f"{origin}/score/{match.id}/?key={key_of(match)}"


def qr_code(url: str) -> SafeString:
    """An inline `<svg class="qr">` as wide as its container, black on white in either theme."""
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


def quick_qr_code(url: str) -> SafeString:
    """As `qr_code`, in a twentieth of the time, for a sheet of hundreds.

    Its modules differ, and the API's `qr_svg` stays as it was released, so that keeps to segno.
    """
    code = zxingcpp.create_barcode(url, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    image = code.to_image(add_quiet_zones=False)
    width, pixels = image.shape[0], bytes(image).decode("latin-1")  # type: ignore[call-overload]
    rows = (pixels[start : start + width] for start in range(0, len(pixels), width))
    lines = "".join(f"M{_MARGIN} {y}.5{row}" for y, row in enumerate(rows, _MARGIN))
    for run, stroke in _STROKES:
        lines = lines.replace(run, stroke)
    size = width + 2 * _MARGIN
    return mark_safe(
        f'<svg viewBox="0 0 {size} {size}" class="qr"><title>QR code</title>'
        f'<path fill="#fff" d="M0 0h{size}v{size}H0z"/><path stroke="#000" d="{lines}"/></svg>'
    )


def revoke_link(user: Visitor, match: Match) -> None:
    """Replace the match's scoring link, as an organiser.

    Every copy of the old one stops working.
    """
    require_organiser(user, match.club_id)
    with writing(match.club_id):
        Match.objects.filter(pk=match.pk).update(link_number=F("link_number") + 1)
        match.refresh_from_db(fields=["link_number"])


def revoke_every_link() -> None:
    """Replace every match's scoring link. Checks no permission."""
    lasting = Left("link_salt", Greatest(Length("link_salt") - _REDRAWN, 0))
    Match.objects.update(link_salt=Concat(lasting, Value(new_link_salt()[:_REDRAWN])))


def storage_of(match: Match) -> str:
    """Return the name under which a phone keeps this match's unsent taps.

    It outlasts a revoked link. It differs for another match with the same id, such as the demo's
    or one made after a restore.
    """
    signed = f"{match.id}{match.link_salt[:-_REDRAWN]}"
    return f"{match.id}-{salted_hmac('scorer storage', signed).hexdigest()[:8]}"
