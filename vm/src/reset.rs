//! RESET and CLEAR.

use gpss_bytecode::Entity;
use strum::IntoEnumIterator;

use crate::entities::with_registry;
use crate::simulation::Simulation;
use crate::value::Value;

impl Simulation {
    pub(crate) fn reset_statistics(&mut self) {
        let now = self.clock.number;
        self.period_start = self.clock;
        self.fuel -= (self.transactions.len() + self.blocks.len()) as i64;
        let counts = self.current_counts();
        self.blocks.iter_mut().zip(counts).for_each(|(block, count)| block.entries = count);
        self.facilities.iter_mut().for_each(|facility| facility.state.reset(now));
        self.storages.iter_mut().for_each(|storage| storage.state.reset(now));
        self.user_chains.iter_mut().for_each(|chain| chain.state.level.reset(now));
        self.tables.iter_mut().for_each(|table| table.state.reset());
        self.queues.iter_mut().for_each(|queue| queue.state.level.reset(now));
    }

    pub(crate) fn clear(&mut self, clears_values: bool) {
        self.clock = Value::ZERO;
        self.transactions.clear();
        (self.current_events, self.future_events, self.clock_retry) = Default::default();
        self.assemblies.clear();
        for entity in
            Entity::iter().filter(|entity| !matches!(entity, Entity::Parameter | Entity::RandomStream))
        {
            with_registry!(&mut self, entity, all => all.iter_mut().for_each(|each| each.retry = Default::default()));
        }
        let members = self.transaction_groups.iter().map(|group| group.state.len()).sum::<usize>()
            + self.numeric_groups.iter().map(|group| group.state.len()).sum::<usize>();
        self.return_cells(members);
        self.transaction_groups.clear_states();
        self.numeric_groups.clear_states();
        self.block_records.clear_states();
        self.facilities.clear_states();
        self.user_chains.clear_states();
        self.blocks.iter_mut().for_each(|block| block.created = 0);
        self.storages.iter_mut().for_each(|storage| storage.state.clear());
        self.queues.iter_mut().for_each(|queue| queue.state.level.content = 0);
        if clears_values {
            self.savevalues.clear_states();
            self.logic_switches.clear_states();
            self.matrices.iter_mut().for_each(|matrix| matrix.state.elements.fill(Value::ZERO));
        }
        self.reset_statistics();
        self.appointments.pause = self.appointments.pause.map(|_| 0.0);
    }
}
