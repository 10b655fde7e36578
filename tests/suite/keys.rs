//! Stray keys and ordinary typing, which must lose nothing and show no secret.
