//! These tests hold a survey against round robins that were played in full.
