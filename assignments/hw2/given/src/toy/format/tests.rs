//! Reads and writes good, odd and bad toys.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::toy::PRESETS;

fn parse(source: &str) -> Result<Toy, String> {
    Toy::parse(source, Path::new("my.toy")).map_err(|error| error.to_string())
}

#[test]
fn each_number_goes_where_the_manual_says() {
    let toy = parse("noether-toy 1\nparticle 0 1 2 3\nparticle 1 4 5 6\nslider 1 7 8 30\nrod 1 0 9").unwrap();
    assert_eq!(toy.particles[1], PointMass { position: Vector2::new(4.0, 5.0), mass: 6.0 });
    let slider = Constraint::Slider { particle: 1, point: Vector2::new(7.0, 8.0), degrees: 30.0 };
    assert_eq!(toy.constraints, [slider, Constraint::Rod { ends: [1, 0], length: 9.0 }]);
}

#[test]
fn a_toy_reads_alike_however_it_was_typed() {
    for (index, (_, source)) in PRESETS.iter().enumerate() {
        let typed = format!("\u{feff}\n{}", source.to_uppercase().replace(' ', " \t").replace('\n', " # x\r\n\r\n"));
        let bytes: Vec<_> = typed.trim_end().encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(parse(&text::decode(&bytes)), Ok(Toy::preset(index)));
    }
}

#[test]
fn bad_lines_are_named_with_their_cause() {
    for (line, cause) in [
        ("spring 0 1", "`spring` is not one of particle, wire, arm, rod, slider, pin, rivet"),
        ("rod 0 1", "`rod` takes 3 numbers (PARTICLE PARTICLE LENGTH), found 2"),
        ("rod 0 2 1", "there is no particle `2` above this line"),
        ("rod 1 1 1", "this rod names particle 1 twice"),
        ("rod 0 1 0", "a length must be from 0.001 to 10000, not `0`"),
        ("pin 0 1,5", "`1,5` is not a number: write decimals with a point, and put no commas between numbers"),
        ("pin 0 nan 1", "`nan` is not a finite number"),
        ("particle 1 0 0 1", "particles are numbered in order from 0, so this one is 2, not `1`"),
        ("particle 2 0 0 -1", "a mass must be from 0.01 to 100, not `-1`"),
    ] {
        let source = format!("noether-toy 1\nparticle 0 0 0 1\nparticle 1 1 0 1\n{line}");
        assert_eq!(parse(&source), Err(format!("my.toy:4: {cause}")));
    }
    assert_eq!(parse("# nothing"), Err("my.toy: is empty".into()));
    assert!(parse("noether-toy 2").unwrap_err().contains("in version 2 of the format"));
    assert!(parse("particle 0 0 0 1").unwrap_err().starts_with("my.toy:1: a toy begins with"));
    let crowd = Toy::chain(MAX_PARTICLES + 1, 0.1, 1.0, 0.0).to_string();
    assert!(parse(&crowd).unwrap_err().ends_with("at most 10000 particles"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_toy_is_refused_or_survives_saving(
        (_, source) in select(PRESETS),
        place: Index,
        byte in select(&b"0123456789.-e, \n#\0\xff"[..]),
    ) {
        let mut bytes = source.as_bytes().to_vec();
        *place.get_mut(&mut bytes) = byte;
        match parse(&text::decode(&bytes)) {
            Ok(toy) => prop_assert_eq!(parse(&toy.to_string()), Ok(toy)),
            Err(message) => prop_assert!(message.starts_with("my.toy:")),
        }
    }
}
