//! Pictures of other boards.

use quadrille_hyperboard::Shape;
use quadrille_hyperboard::classic::{Role, Side};
use quadrille_picture::BoardPicture;
use std::collections::BTreeSet;

#[test]
fn each_cell_has_a_place_of_its_own_inside_the_picture() {
    for text in ["7", "9x10", "30x2", "3x4x5", "2x3x2x3", "2x2x3x2x3x2"] {
        let shape: Shape = text.parse().unwrap();
        let shape = shape.clone().with_holes(shape.cells().step_by(5)).with_wraps(&[0]).unwrap();
        let pawns = |picture: BoardPicture<'_>| {
            shape
                .cells()
                .fold(picture, |all, cell| all.with_piece(cell, Side::Black, Role::Pawn))
                .to_string()
        };
        let svg = pawns(BoardPicture::new(&shape));
        let document = roxmltree::Document::parse(&svg).unwrap();
        let pair = |node: roxmltree::Node<'_, '_>, names: [&str; 2]| {
            names.map(|name| node.attribute(name).unwrap().parse::<u32>().unwrap())
        };
        let [width, height] = pair(document.root_element(), ["width", "height"]);
        let pieces = document.descendants().filter(|node| node.has_tag_name("use"));
        let places: BTreeSet<[u32; 2]> = pieces.map(|node| pair(node, ["x", "y"])).collect();
        assert_eq!(
            [places.len(), svg.matches("h48v48").count()],
            [shape.cells().count(); 2],
            "{text}"
        );
        let overlap = |a: &[u32; 2], b: &[u32; 2]| {
            a != b && a[0].abs_diff(b[0]) < 48 && a[1].abs_diff(b[1]) < 48
        };
        assert!(places.iter().all(|a| a[0] + 48 < width
            && a[1] + 48 < height
            && !places.iter().any(|b| overlap(a, b))));
        assert_eq!(svg.matches("class=\"wrap\"").count(), 1);
    }
}

#[test]
fn a_fairy_pieces_letter_stays_text() {
    let shape: Shape = "2x2".parse().unwrap();
    let cell = shape.parse_cell("b2").unwrap();
    let svg = BoardPicture::new(&shape)
        .with_fairy_piece(cell, Side::White, '<')
        .with_check(cell)
        .to_string();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.text() == Some("White < on b2")));
}
