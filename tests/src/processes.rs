//! What a program and everything that it has started are using, from Linux's `/proc`.

/// The kernel counts processor time in hundredths of a second.
const TICKS_A_SECOND: f64 = 100.0;

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub processes: usize,
    pub megabytes: f64,
    pub processor_seconds: f64,
}

/// Of the process `root` and its descendants.
pub fn usage(root: u32) -> Usage {
    let read = |entry: std::fs::DirEntry| {
        let id: u32 = entry.file_name().to_str()?.parse().ok()?;
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        let fields: Vec<f64> =
            stat.rsplit_once(')')?.1.split_whitespace().map(|field| field.parse().unwrap_or(0.0)).collect();
        Some((id, fields[1] as u32, (fields[11] + fields[12]) / TICKS_A_SECOND))
    };
    let all: Vec<_> = std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect();
    let (mut usage, mut family) = (Usage::default(), vec![root]);
    while let Some(member) = family.pop() {
        family.extend(all.iter().filter(|(_, parent, _)| *parent == member).map(|(id, ..)| id));
        if let Some((.., seconds)) = all.iter().find(|(id, ..)| *id == member) {
            usage.processes += 1;
            usage.processor_seconds += seconds;
            usage.megabytes += megabytes(member, "VmRSS:").unwrap_or(0.0);
        }
    }
    usage
}

/// One of the sizes in a process's status, such as `VmHWM:` for its peak.
pub fn megabytes(process: u32, label: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split(label).nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}
