//! The name of this machine's processor, without which a report's figures mean little.

use crate::report::escape;

/// Only Linux tells the model. Elsewhere, this is the architecture.
pub fn cpu_name() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    for line in info.lines() {
        if let Some((key, value)) = line.split_once(':')
            && key.trim() == "model name"
        {
            return escape(value.trim());
        }
    }
    format!("{} CPU", std::env::consts::ARCH)
}
