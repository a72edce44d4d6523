//! A limit on the requests that are refused to someone with no valid credential, for each address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, Request};
use parking_lot::{Mutex, MutexGuard};

use crate::limits::STRANGER_REFUSALS;

pub(crate) struct Strangers {
    current: Mutex<Period>,
    period_length: Duration,
}

struct Period {
    began: Instant,
    refusals: HashMap<IpAddr, u32>,
}

impl Period {
    fn starting_now() -> Self {
        Self { began: Instant::now(), refusals: HashMap::new() }
    }
}

impl Strangers {
    pub fn new(period_length: Duration) -> Self {
        Self { current: Mutex::new(Period::starting_now()), period_length }
    }

    pub(super) fn is_over_limit(&self, address: IpAddr) -> bool {
        self.period().refusals.get(&address).is_some_and(|refusals| *refusals >= STRANGER_REFUSALS)
    }

    pub(super) fn count_refusal(&self, address: IpAddr) {
        *self.period().refusals.entry(address).or_default() += 1;
    }

    fn period(&self) -> MutexGuard<'_, Period> {
        let mut period = self.current.lock();
        if period.began.elapsed() > self.period_length {
            *period = Period::starting_now();
        }
        period
    }
}

/// The peer or, if that is a proxy on this machine, the last address that the proxy names. It never grants anything.
pub(super) fn address_of(request: &Request) -> IpAddr {
    let peer = request.extensions().get::<ConnectInfo<SocketAddr>>().map_or(Ipv4Addr::LOCALHOST.into(), |it| it.ip());
    let forwarded = || {
        let hops = request.headers().get_all("x-forwarded-for").iter().next_back()?;
        hops.to_str().ok()?.rsplit(',').next()?.trim().parse::<IpAddr>().ok()
    };
    match peer.is_loopback().then(forwarded).flatten().unwrap_or(peer).to_canonical() {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
