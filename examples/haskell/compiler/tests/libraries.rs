//! A compilation checks only the library code that it uses, so this checks the rest.

#[test]
fn every_library_definition_is_well_typed() {
    if let Err(diagnostics) = freehs_compiler::check_libraries() {
        panic!("{}", diagnostics.iter().map(|each| format!("{each}\n")).collect::<String>());
    }
}
