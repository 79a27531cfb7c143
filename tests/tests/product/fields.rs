//! Scalar fields and their legends, from a scene's call to the draw list.

use authoring::draw::picture::{Batch, Legend, View};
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
    let [Batch::Image(field)] = &layer.batches[..] else { panic!("{:?}", layer.batches) };
    assert_eq!((field.corners[0], field.corners[3], field.size), ([-1.0, 0.0, 0.0], [2.0, 2.0, 0.0], [3, 2]));
    assert_eq!(field.pixels.iter().map(|color| color.0[0]).collect::<Vec<_>>(), [0, 51, 102, 153, 204, 255]);

    let [Legend::Scale { title, scale }] = &layer.legends[..] else { panic!("{:?}", layer.legends) };
    assert_eq!(title, "Count");
    assert_eq!([scale.map.at(0.0), scale.map.at(1.0)], [field.pixels[0], field.pixels[5]]);
    assert_eq!(scale.ticks(3.0), [(0.0, "0".into()), (0.4, "2".into()), (0.8, "4".into())]);
}
