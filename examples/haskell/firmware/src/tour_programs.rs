/// Passes the names of the test programs that also run on boards to a macro.
macro_rules! tour_programs {
    ($with:ident) => {
        $with! {
            "classes" "huffman" "parser_combinators" "lib_int" "lib_bits" "lib_ratio" "lib_map"
            "lib_exceptions" "run_chan" "run_kill"
        }
    };
}
