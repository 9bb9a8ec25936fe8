//! `serve --disk`: the image's sectors, over HTTP. `boards/wasm/web/disk.mjs` is the other end.
//!
//! | request | reply |
//! |---|---|
//! | `PUT disk` | a ticket and the count of sectors, in JSON; `null` if there is no disk |
//! | `PUT disk/TICKET/read/SECTOR/COUNT` | the sectors |
//! | `PUT disk/TICKET/write/SECTOR/COUNT` | nothing, once the image has the request's body |
//!
//! A failure is status 409 with the error's number. No other site's page can send a `PUT` here.

use freestd_hooks::{DiskError, SECTOR_SIZE};
use serde_json::json;
use tiny_http::{Method, Request};

use crate::disk::Disk;

pub(super) struct SharedDisk {
    disk: Option<Disk>,
    /// Only the page that was loaded last has this, so that two programs never share a volume.
    ticket: u32,
}

impl SharedDisk {
    pub(super) fn new(disk: Option<Disk>) -> Self {
        Self { disk, ticket: 0 }
    }

    /// Serves `request`, whose path is `name`; `None` if it is not for the disk.
    pub(super) fn serve(
        &mut self,
        name: &str,
        request: &mut Request,
    ) -> Option<Result<Vec<u8>, (u16, String)>> {
        let parts: Vec<_> = name.split('/').collect();
        let result = match (request.method(), &parts[..]) {
            (Method::Put, ["disk"]) => self.hand_over(),
            (Method::Put, &["disk", ticket, verb @ ("read" | "write"), sector, count]) => {
                let body = (verb == "write").then_some(request);
                self.transfer(ticket.parse().ok()?, sector.parse().ok()?, count.parse().ok()?, body)
            }
            _ => return None,
        };
        Some(result.map_err(|error| (409, (error as u32).to_string())))
    }

    fn hand_over(&mut self) -> Result<Vec<u8>, DiskError> {
        // Random, since a page may outlive the server that gave it a ticket.
        self.ticket = getrandom::u32().or(Err(DiskError::Io))?;
        let offer = |disk: &Disk| json!({ "ticket": self.ticket, "sectors": disk.sectors });
        Ok(json!(self.disk.as_ref().map(offer)).to_string().into())
    }

    /// Writes the body of `source`, or reads if there is none.
    fn transfer(
        &self,
        ticket: u32,
        sector: u32,
        count: u16,
        source: Option<&mut Request>,
    ) -> Result<Vec<u8>, DiskError> {
        let disk = self.disk.as_ref().filter(|_| ticket == self.ticket);
        let disk = disk.ok_or(DiskError::Removed)?;
        let mut buf = vec![0; usize::from(count) * SECTOR_SIZE];
        let Some(source) = source else { return disk.read(sector, &mut buf).map(|()| buf) };
        source.as_reader().read_exact(&mut buf).or(Err(DiskError::Io))?;
        disk.write(sector, &buf).map(|()| Vec::new())
    }
}
