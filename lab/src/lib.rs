//! What people do with GPSS runs: reports, diagnoses, experiments and pictures.
