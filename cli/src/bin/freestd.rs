//! The `freestd` command.

fn main() {
    freestd_cli::freestd()
}
