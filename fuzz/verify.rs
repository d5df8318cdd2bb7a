//! The checker never panics, and whatever it accepts on a small board is true.
//!
//! Start it on a folder of small proofs, since it would take long to find the first by chance.

#![no_main]

mod plain;

libfuzzer_sys::fuzz_target!(|proof: &[u8]| {
    let verdict = noughts_verify::verify(proof, 1).expect("reading from memory cannot fail");
    if let (true, Some(it)) = (verdict.is_valid(), verdict.statement)
        && it.board.matches('.').count() <= 9
    {
        assert_eq!(it.winner, plain::winner(&it.board, it.k, it.to_move));
    }
});
