//! A campaign's folder, and the files that are brought into it.
