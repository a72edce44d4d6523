//! The server, through real sockets on loopback.

mod client;
mod guards;
mod hosting;
mod live;
mod network;
mod once;
mod pages;
mod seats;
mod secrets;
mod upkeep;
mod whole;
