//! Scalar fields and their legends, from a scene's call to the draw list.

use authoring::draw::picture::{Batch, View};
use authoring::prelude::*;
use authoring::{ColorMap, ColorScale, Raster, Run};

/// Three columns and two rows, whose values count the cells from the bottom left.
#[derive(Serialize, Deserialize)]
struct Counting;

impl Scene for Counting {
    type Rules = ();
    type Params = ();
    type Document = ();
    const ABOUT: About = About::new("counting", "Counting", "");

    fn timing(_: &Context<Self>) -> Timing {
        Timing::animation(1.0, 0)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::flat([0.0, 0.0], 6.0)
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self)
    }

    fn step(&mut self, _: &Context<Self>) -> Result<()> {
        Ok(())
    }

    fn draw(&self, _: &Context<Self>, canvas: &mut Canvas) {
        let scale = ColorScale::new(ColorMap::Grey, 0.0, 5.0);
        canvas.field(Raster::new([-1.0, 0.0], [2.0, 2.0], [3, 2]), scale, |column, row| (column + 3 * row) as f64);
        canvas.legend(scale, "Count");
    }
}

#[test]
fn a_field_lies_where_it_is_put_and_its_legend_reads_true() {
    let mut run = Run::<Counting>::open((), &[], &[]).unwrap();
    let layer = run.draw(&View::new(Counting::camera(&run.cx), [800.0, 600.0].into())).layers.remove(0);
    let [Batch::Image(field), Batch::Image(bar)] = &layer.batches[..] else { panic!("{:?}", layer.batches) };
    assert_eq!((field.corners[0], field.corners[3], field.size), ([-1.0, 0.0, 0.0], [2.0, 2.0, 0.0], [3, 2]));
    assert_eq!(field.pixels.iter().map(|color| color.0[0]).collect::<Vec<_>>(), [0, 51, 102, 153, 204, 255]);

    // A unit is 100 pixels, and the origin is 300 from the top.
    let [bottom, top] = [0, 3].map(|corner| 300.0 - 100.0 * bar.corners[corner][1]);
    let height_of = |text: &str| layer.labels.iter().find(|label| label.text == text).unwrap().at[1];
    assert!((height_of("0") - bottom).abs() < 0.01 && (height_of("5") - top).abs() < 0.01 && height_of("Count") < top);
    assert_eq!([bar.pixels[0], bar.pixels[255]], [field.pixels[0], field.pixels[5]]);
}
