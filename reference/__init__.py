"""The bundled assignments, with their solutions."""
