//! What a program and everything that it has started are using, from Linux's `/proc`.

/// The kernel counts processor time in hundredths of a second.
const TICKS_A_SECOND: f64 = 100.0;

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub processes: usize,
    pub megabytes: f64,
    pub processor_seconds: f64,
}

struct Process {
    id: u32,
    parent: u32,
    processor_seconds: f64,
    began: u64,
}

/// Every process, oldest first.
fn all() -> Vec<Process> {
    let read = |entry: std::fs::DirEntry| {
        let id: u32 = entry.file_name().to_str()?.parse().ok()?;
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        let fields: Vec<u64> =
            stat.rsplit_once(')')?.1.split_whitespace().map(|field| field.parse().unwrap_or(0)).collect();
        let processor_seconds = (fields[11] + fields[12]) as f64 / TICKS_A_SECOND;
        Some(Process { id, parent: fields[1] as u32, processor_seconds, began: fields[19] })
    };
    let mut all: Vec<_> = std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect();
    all.sort_by_key(|process| (process.began, process.id));
    all
}

/// The children of a process, oldest first.
pub fn children(parent: u32) -> Vec<u32> {
    all().iter().filter(|process| process.parent == parent).map(|process| process.id).collect()
}

/// The usage of the process `root` and its descendants.
pub fn usage(root: u32) -> Usage {
    let (all, mut usage, mut family) = (all(), Usage::default(), vec![root]);
    while let Some(member) = family.pop() {
        family.extend(all.iter().filter(|process| process.parent == member).map(|process| process.id));
        if let Some(process) = all.iter().find(|process| process.id == member) {
            usage.processes += 1;
            usage.processor_seconds += process.processor_seconds;
            usage.megabytes += megabytes(member, "VmRSS:").unwrap_or(0.0);
        }
    }
    usage
}

/// The greatest resident size that the process has had.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    megabytes(process, "VmHWM:")
}

fn megabytes(process: u32, label: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split(label).nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}
