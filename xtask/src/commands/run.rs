//! `run` and `render`: the commands that start the viewer on a homework.

use anyhow::{Context, Result};
use base::job::{Grading, Job};
use base::launch::{CASE_SCENE, Film, LECTURE, Launch, OpenOptions, Update};
use base::outline::SceneInfo;
use base::process::has_display;
use base::report::Status;
use base::rules::Swap;
use base::{Program, params};
use tempfile::NamedTempFile;

use crate::cli::{Run, SceneArgs, Show};
use crate::compile::{self, Build};
use crate::course::Course;
use crate::judge::Judge;
use crate::kit::{Homework, Kit};
use crate::system::{self, Need};
use crate::viewer::{self, Viewer};
use crate::watch::Watcher;
use crate::{Outcome, cargo, outline};

pub fn render(kit: &Kit, args: &SceneArgs, film: Film, size: Option<[u32; 2]>) -> Result<Outcome> {
    render_show(kit, args, film, size, &Show::default())
}

/// Renders a scene or, if `show` names one, a playlist.
pub fn render_show(kit: &Kit, args: &SceneArgs, film: Film, size: Option<[u32; 2]>, show: &Show) -> Result<Outcome> {
    let homework = kit.homework(&args.homework)?;
    let playlist = show.playlist.clone().map(|named| named.unwrap_or(homework.solution_folder().join(LECTURE)));
    if let Some(absent) = playlist.as_ref().filter(|path| !path.exists()) {
        anyhow::bail!("{}: no such file", absent.display());
    }
    let use_solution = match &playlist {
        Some(_) if !args.whose.mine && args.whose.rules.is_none() => args.whose.solution || homework.has_solution(),
        _ => args.wants_solution(&homework)?,
    };
    prepare(&homework, args, use_solution, viewer::needs(Some(&film)))?;
    let build = args.whose.build(&homework, use_solution)?;
    homework.require_whole(&build)?;
    super::report_broken(&build.findings);
    let mut launch = launch(&homework, build.program, use_solution, args.opening())?;
    // A bookmark may ask for the student's rules.
    if use_solution && playlist.is_some() {
        launch.mine = Some(args.whose.build(&homework, false)?.program);
    }
    let (begin_playlist, lecture) = (playlist.is_some(), show.lecture);
    let launch = Launch { film: Some(film), size, playlist, begin_playlist, lecture, ..launch };
    Viewer::start_at(kit, &launch, show.bookmark)?.wait()
}

/// Refuses bad input before anything is installed, and builds the viewer while the worker waits for nalgebra.
fn prepare(homework: &Homework, args: &SceneArgs, use_solution: bool, needs: &[Need]) -> Result<()> {
    base::threads::choose(args.threads);
    let worker = homework.worker_target(use_solution)?;
    if let Some(absent) = args.files.iter().chain(&args.replay).find(|file| !file.exists()) {
        anyhow::bail!("{}: no such file", absent.display());
    }
    // The recorded outline may lack what an author has just added, so the built one has the last word.
    if !homework.is_open() && scene_of(&outline::without_building(homework)?.scenes, args).is_err() {
        scene_of(&Judge::of(homework)?.outline()?.scenes, args)?;
    }
    system::ensure(needs)?;
    cargo::build_all(&homework.kit, &[worker, viewer::target()]).map(drop)
}

/// The scene that `args` open, if it has the parameters that they set.
fn scene_of<'a>(scenes: &'a [SceneInfo], args: &SceneArgs) -> Result<&'a SceneInfo> {
    let id = args.run_header().map(|run| run.scene).or(args.scene.clone());
    let scene = SceneInfo::find(scenes, id.as_deref().filter(|id| *id != CASE_SCENE))?;
    params::resolve(&scene.params, &args.settings)?;
    Ok(scene)
}

pub fn window(kit: &Kit, args: &Run) -> Result<Outcome> {
    let (homework, whose) = (kit.homework(&args.scene.homework)?, &args.scene.whose);
    // A check is about the student's rules, whatever `solutions on` says.
    let use_solution = match (&args.check, &args.playlist) {
        (Some(_), _) => whose.solution,
        (_, Some(_)) if !whose.mine && whose.rules.is_none() => whose.solution || homework.has_solution(),
        _ => args.scene.wants_solution(&homework)?,
    };
    prepare(
        &homework,
        &args.scene,
        use_solution,
        &[Need::Build, if has_display() { Need::Window } else { Need::Headless }],
    )?;
    let mut watcher = Watcher::new(&whose.folder(&homework));
    let build = whose.build(&homework, use_solution)?;
    if !has_display() {
        homework.require_whole(&build)?;
    }
    let is_example = homework.is_open() && !build.findings.broken.is_empty();
    match build.findings.errors() {
        Some(errors) if is_example => eprintln!("{errors}\n\nThe example runs until that is fixed."),
        _ => super::report_broken(&build.findings),
    }

    let case = args
        .check
        .as_deref()
        .map(|check| failing_case(&Judge::of(&homework)?, &build, check, &args.scene.swaps))
        .transpose()?;
    let opening = case.as_ref().map_or_else(|| args.scene.opening(), |case| case.opening.clone());
    let opening = if is_example { OpenOptions::default() } else { opening };
    let mut launch = window_launch(&homework, args, build.program, use_solution, opening, case.as_ref())?;
    if launch.film.is_some() {
        return Viewer::start(kit, &launch)?.wait();
    }
    // A playlist may switch between the two sets of rules, and a lecture must not wait for a build.
    if launch.playlist.is_some() && homework.has_solution() {
        launch.mine = Some(whose.build(&homework, false)?.program);
        launch.solution = Some(homework.solution()?);
    }

    let mut viewer = Viewer::start(kit, &launch)?;
    let rebuild = |viewer: &mut Viewer, is_first: bool| {
        if let Err(error) = rebuild(&homework, &whose.folder(&homework), viewer, is_first) {
            eprintln!("error: {error:#}");
            viewer.send(&Update::Trouble(format!("{error:#}")));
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

/// How `run` starts the viewer on a built program.
pub fn window_launch(
    homework: &Homework,
    args: &Run,
    program: Program,
    use_solution: bool,
    opening: OpenOptions,
    case: Option<&FailingCase>,
) -> Result<Launch> {
    let own_playlist = || homework.solution_folder().join(LECTURE);
    let asked = args.playlist.clone().map(|named| named.unwrap_or_else(own_playlist));
    let mut launch = Launch {
        size: args.size,
        frame: case.map(|case| case.frame),
        lecture: args.lecture,
        playlist: asked.or_else(|| Some(own_playlist()).filter(|own| args.lecture && own.exists())),
        begin_playlist: args.playlist.is_some(),
        ..launch(homework, program, use_solution, opening)?
    };
    if !has_display() {
        if launch.opening.scene.is_none() && !homework.is_open() {
            let scenes = outline::without_building(homework)?.scenes;
            launch.opening.scene = Some(scene_of(&scenes, &args.scene)?.id.clone());
        }
        viewer::clip_instead(&mut launch);
    }
    Ok(launch)
}

/// How the viewer is started on a built program, before a window or a film is chosen.
pub fn launch(homework: &Homework, program: Program, use_solution: bool, opening: OpenOptions) -> Result<Launch> {
    let (mine, solution) = if use_solution { (None, Some(program)) } else { (Some(program), None) };
    Ok(Launch {
        name: homework.name(),
        course: Course::load(&homework.kit)?.name,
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
    pub opening: OpenOptions,
    pub frame: u64,
    _file: NamedTempFile,
}

pub fn failing_case(judge: &Judge, build: &Build, check: &str, swaps: &[Swap]) -> Result<FailingCase> {
    let case: serde_json::Value =
        judge.ask(&Job::Case(Grading { swaps: swaps.to_vec(), ..judge.grading(build, Some(check)) }))?;
    let file = NamedTempFile::new()?;
    serde_json::to_writer(std::io::BufWriter::new(&file), &case)?;
    let opening = OpenOptions {
        scene: Some(CASE_SCENE.into()),
        files: vec![file.path().to_owned()],
        swaps: swaps.to_vec(),
        ..OpenOptions::default()
    };
    let frame = case["first_frame"].as_u64().context("the judge gave no case")?;
    Ok(FailingCase { opening, frame, _file: file })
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
    if homework.is_open() {
        return Ok(());
    }
    // The window finds a failure's case from its evidence.
    let judge = Judge::of(homework)?;
    let mut report = judge.grade(Grading { output: 0, evidence: true, ..judge.grading(&build, None) })?;
    report.checks.iter_mut().filter(|check| check.status == Status::Pass).for_each(|check| check.evidence = None);
    if !is_first {
        eprintln!("{}", report.headline());
    }
    viewer.send(&Update::Graded(report));
    Ok(())
}
