//! Describes the present state, and changes nothing.

use gpss_bytecode::{Entity, Sna};

use crate::chain::Chain;
use crate::entities::with_registry;
use crate::parameters::Parameter;
use crate::registry::{Entry, Id, Registry};
use crate::retry::Source;
use crate::simulation::Simulation;
use crate::snapshot::{self, Level, Snapshot};
use crate::transaction::{Place, XactId};
use crate::value::Value;

impl Simulation {
    pub fn snapshot(&self) -> Snapshot {
        let stored = |name, entry: &Entry<Value>, _: Statistics<'_>| snapshot::Stored {
            name,
            value: self.texts.datum(entry.state),
            retry: entry.retry.len(),
        };
        let length = |chain: &Chain| chain.iter(&self.transactions).count() as u64;
        Snapshot {
            start_time: self.period_start.number,
            end_time: self.clock.number,
            names: self.name_rows(),
            blocks: self.block_rows(),
            // World scales the thousandths, which shows in the last digit.
            facilities: self.rows(&self.facilities, |name, Entry { state, retry, .. }, sna| {
                snapshot::Facility {
                    name,
                    entries: state.entries,
                    utilisation: 0.001 * sna(Sna::FR),
                    mean_time: sna(Sna::FT),
                    available: !state.is_unavailable,
                    owner: state.owner.some().map(|owner| self.transactions[owner].number),
                    pending: length(&state.pending),
                    interrupted: state.interrupted.len() as u64,
                    retry: retry.len(),
                    delayed: length(&state.delay),
                }
            }),
            queues: self.rows(&self.queues, |name, entry, sna| snapshot::Queue {
                name,
                maximum: sna(Sna::QM) as u64,
                content: sna(Sna::Q) as u64,
                entries: sna(Sna::QC) as u64,
                zero_entries: sna(Sna::QZ) as u64,
                mean_content: sna(Sna::QA),
                mean_time: sna(Sna::QT),
                mean_nonzero_time: sna(Sna::QX),
                retry: entry.retry.len(),
            }),
            storages: self.rows(&self.storages, |name, Entry { state, retry, .. }, sna| snapshot::Storage {
                name,
                capacity: state.capacity as u64,
                remaining: state.free() as u64,
                minimum: state.minimum as u64,
                maximum: state.maximum as u64,
                entries: state.entries as u64,
                available: !state.is_unavailable,
                mean_content: sna(Sna::SA),
                utilisation: 0.001 * sna(Sna::SR),
                retry: retry.len(),
                delayed: length(&state.delay),
            }),
            tables: self.rows(&self.tables, |name, Entry { state, retry, .. }, _| snapshot::Table {
                name,
                count: state.count as u64,
                mean: state.mean(),
                deviation: state.deviation(),
                retry: retry.len(),
                classes: state.classes(),
            }),
            user_chains: self.rows(&self.user_chains, |name, entry, sna| snapshot::UserChain {
                name,
                size: sna(Sna::CH) as u64,
                mean_content: sna(Sna::CA),
                entries: sna(Sna::CC) as u64,
                maximum: sna(Sna::CM) as u64,
                mean_time: sna(Sna::CT),
                retry: entry.retry.len(),
            }),
            transaction_groups: self.rows(&self.transaction_groups, |name, entry, sna| snapshot::Group {
                name,
                size: sna(Sna::GT) as u64,
                retry: entry.retry.len(),
            }),
            numeric_groups: self.rows(&self.numeric_groups, |name, entry, sna| snapshot::Group {
                name,
                size: sna(Sna::GN) as u64,
                retry: entry.retry.len(),
            }),
            logic_switches: self.rows(&self.logic_switches, stored),
            savevalues: self.rows(&self.savevalues, stored),
            matrices: self.rows(&self.matrices, |name, Entry { state, retry, .. }, _| snapshot::Matrix {
                name,
                shape: state.shape.clone(),
                elements: state.elements.iter().map(|&element| self.texts.datum(element)).collect(),
                retry: retry.len(),
            }),
        }
    }

    /// How a report calls the entity.
    fn title(&self, id: Id) -> String {
        self.names.spell(id).to_uppercase()
    }

    fn rows<T, Row>(
        &self,
        all: &Registry<T>,
        row: impl Fn(String, &Entry<T>, Statistics<'_>) -> Row,
    ) -> Vec<Row> {
        let row = |(handle, entry): (_, &Entry<T>)| {
            row(self.title(entry.id), entry, &|sna| self.statistic(sna, handle).number)
        };
        all.by_number().map(row).collect()
    }

    fn name_rows(&self) -> Vec<snapshot::Name> {
        let names = self.names.iter().filter(|name| !name.is_foreign);
        let mut rows: Vec<_> = names
            .map(|name| snapshot::Name {
                name: name.spelling.to_uppercase(),
                value: self.texts.datum(name.value),
            })
            .collect();
        rows.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        rows
    }

    fn block_rows(&self) -> Vec<snapshot::Block> {
        let row = |(record, current): (&Entry<_>, u64)| {
            let number = record.id.number;
            snapshot::Block {
                number,
                label: record.id.name().map(|_| self.title(record.id)),
                verb: self.cards[number as usize].verb,
                entries: self.blocks[number as usize].entries,
                current,
                retry: record.retry.len(),
            }
        };
        self.block_records.iter().zip(self.current_counts()).skip(1).map(row).collect()
    }

    /// In the order in which they will move.
    pub fn current_events(&self) -> impl Iterator<Item = snapshot::Transaction> {
        self.current_events.iter(&self.transactions).map(|xact| self.describe(xact))
    }

    pub fn future_events(&self) -> impl Iterator<Item = snapshot::Transaction> {
        self.future_events.in_order(&self.transactions).map(|event| self.describe(event.xact))
    }

    /// Every live transaction, in no particular order.
    pub fn transactions(&self) -> impl Iterator<Item = snapshot::Transaction> {
        self.transactions.live().map(|(xact, _)| self.describe(xact))
    }

    #[inline]
    fn describe(&self, id: XactId) -> snapshot::Transaction {
        let xact = &self.transactions[id];
        let title = |entity, handle| self.title(with_registry!(&self, entity, all => all[handle].id));
        let chain = |entity| snapshot::Place::Chain { entity, name: title(entity, xact.holder) };
        let retries = self.transactions.ties(id).map_or(&[][..], |ties| &ties.retries);
        let place = match xact.place {
            Place::Future | Place::FutureInteger => snapshot::Place::FutureEvents { due: xact.key },
            Place::FacilityDelay | Place::FacilityPending => chain(Entity::Facility),
            Place::StorageDelay => chain(Entity::Storage),
            Place::UserChain => chain(Entity::UserChain),
            Place::Assembly => snapshot::Place::Assembly,
            Place::Held => snapshot::Place::Preempted,
            Place::Loose if !retries.is_empty() => {
                let entity = |source: &Source| match *source {
                    Source::Entity(entity, handle) => Some((entity, title(entity, handle))),
                    Source::Clock => None,
                };
                snapshot::Place::Retry { entities: retries.iter().filter_map(entity).collect() }
            }
            Place::Current | Place::Loose | Place::Free => snapshot::Place::CurrentEvents,
        };
        let parameters = self.transactions.extra(id).map_or_else(Vec::new, |extra| {
            let row = |each: Parameter| snapshot::Name {
                name: self.title(each.id),
                value: self.texts.datum(each.value),
            };
            extra.parameters.in_report_order().into_iter().map(row).collect()
        });
        snapshot::Transaction {
            number: xact.number,
            priority: xact.priority,
            mark_time: xact.mark().number,
            assembly_set: self.transactions.assembly_set(id),
            current: xact.current,
            next: xact.next,
            place,
            parameters,
        }
    }

    /// How full each queue, storage, facility and user chain is, with areas up to a time before the next event.
    pub fn levels(&self, at: f64) -> Vec<Level> {
        let level = |entity, name, content: f64, area| Level { entity, name, content: content as u64, area };
        let queues = self.rows(&self.queues, |name, entry, sna| {
            level(Entity::Queue, name, sna(Sna::Q), entry.state.level.area_at(at))
        });
        let storages = self.rows(&self.storages, |name, entry, sna| {
            level(Entity::Storage, name, sna(Sna::S), entry.state.area_at(at))
        });
        let facilities = self.rows(&self.facilities, |name, entry, sna| {
            level(Entity::Facility, name, sna(Sna::F), entry.state.area_at(at))
        });
        let user_chains = self.rows(&self.user_chains, |name, entry, sna| {
            level(Entity::UserChain, name, sna(Sna::CH), entry.state.level.area_at(at))
        });
        [queues, storages, facilities, user_chains].into_iter().flatten().collect()
    }
}

/// Gives an entity's SNAs.
type Statistics<'a> = &'a dyn Fn(Sna) -> f64;
