//! `run` and `render`: the commands that start the viewer on a homework.

use anyhow::Result;
use check::case_view::{self, CaseFile};
use check::job::Job;
use check::launch::{Film, Launch, Update};
use scene::session::{Memory, Opening, Session};
use tempfile::NamedTempFile;

use crate::Outcome;
use crate::cli::{Run, SceneArgs};
use crate::compile::{self, Build};
use crate::judge::Judge;
use crate::kit::{Homework, Kit};
use crate::viewer::{self, Viewer};
use crate::watch::Watcher;

pub fn render(kit: &Kit, args: &SceneArgs, film: Film, size: Option<[u32; 2]>) -> Result<Outcome> {
    let homework = kit.homework(&args.homework)?;
    let use_solution = args.whose.wants_solution(&homework)?;
    let launch = launch(&homework, args.program(&homework)?, use_solution, args.opening())?;
    Viewer::start(kit, &Launch { film: Some(film), size, ..launch })?.wait()
}

pub fn window(kit: &Kit, args: &Run) -> Result<Outcome> {
    let (homework, whose) = (kit.homework(&args.scene.homework)?, &args.scene.whose);
    // A check is about the student's rules, whatever `solutions on` says.
    let use_solution = if args.check.is_some() { whose.solution } else { whose.wants_solution(&homework)? };
    let mut watcher = Watcher::new(&whose.folder(&homework));
    let build = whose.build(&homework, use_solution)?;
    super::report_broken(&build.findings);

    let case = args.check.as_deref().map(|check| failing_case(&Judge::of(&homework)?, &build, check)).transpose()?;
    let opening = case.as_ref().map_or_else(|| args.scene.opening(), |case| case.opening.clone());
    let mut launch = launch(&homework, build.program, use_solution, opening)?;
    (launch.size, launch.frame) = (args.size, case.as_ref().map(|case| case.frame));
    if !viewer::has_display() {
        viewer::clip_instead(&mut launch);
        return Viewer::start(kit, &launch)?.wait();
    }

    let mut viewer = Viewer::start(kit, &launch)?;
    let rebuild = |viewer: &mut Viewer, is_first: bool| {
        if let Err(error) = rebuild(&homework, &whose.folder(&homework), viewer, is_first) {
            eprintln!("error: {error:#}");
            viewer.send(&Update::BuildFailed(format!("{error:#}")));
        }
    };
    rebuild(&mut viewer, true);
    if !use_solution && homework.has_solution() {
        match homework.solution() {
            Ok(solution) => viewer.send(&Update::Solution(solution)),
            Err(error) => eprintln!("error: {error:#}"),
        }
    }
    while viewer.is_open() {
        if watcher.poll() {
            viewer.send(&Update::Building);
            rebuild(&mut viewer, false);
        }
    }
    viewer.wait()
}

/// Checks the opening first, so that bad input is reported before the viewer is built.
pub fn launch(
    homework: &Homework,
    program: scene::host::Program,
    use_solution: bool,
    mut opening: Opening,
) -> Result<Launch> {
    opening.scene = Some(Session::open(&program, &opening, Memory::default())?.info().id.clone());
    let (mine, solution) = if use_solution { (None, Some(program)) } else { (Some(program), None) };
    Ok(Launch {
        name: homework.id.clone(),
        opening,
        mine,
        solution,
        use_solution,
        snapshots: Some(homework.snapshots()),
        autosave: Some(homework.kit.state.join("autosave")),
        ..Launch::default()
    })
}

/// A check's first failing case, ready for the viewer for as long as this lives.
pub struct FailingCase {
    pub opening: Opening,
    pub frame: u64,
    _file: NamedTempFile,
}

pub fn failing_case(judge: &Judge, build: &Build, check: &str) -> Result<FailingCase> {
    let case: CaseFile = judge.ask(&Job::Case(judge.grading(build, Some(check))))?;
    let file = NamedTempFile::new()?;
    serde_json::to_writer(std::io::BufWriter::new(&file), &case)?;
    let opening =
        Opening { scene: Some(case_view::SCENE.into()), files: vec![file.path().to_owned()], ..Opening::default() };
    Ok(FailingCase { opening, frame: case.first_frame, _file: file })
}

fn rebuild(homework: &Homework, folder: &std::path::Path, viewer: &mut Viewer, is_first: bool) -> Result<()> {
    let build = compile::build(homework, folder)?;
    let errors = build.findings.errors();
    // With no good build to keep running, the files that do compile are the best there is.
    if errors.is_none() || is_first {
        viewer.send(&Update::Built(build.program.clone()));
    }
    if let Some(errors) = errors {
        if !is_first {
            eprintln!("{errors}\n");
        }
        viewer.send(&Update::BuildFailed(errors));
    }
    let report = Judge::of(homework)?.grade_quietly(&build)?;
    if !is_first {
        eprintln!("{}", report.headline());
    }
    viewer.send(&Update::Graded(report.without_evidence()));
    Ok(())
}
