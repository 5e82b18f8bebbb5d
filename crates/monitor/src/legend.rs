//! Which task or thread has which of a graph's few colours.

/// Gives each of the `N` busiest a place, which it keeps for as long as it is among them.
#[derive(Clone, Debug)]
pub struct Legend<T, const N: usize>([Option<T>; N]);

impl<T, const N: usize> Default for Legend<T, N> {
    fn default() -> Self {
        Self([const { None }; N])
    }
}

impl<T: PartialEq, const N: usize> Legend<T, N> {
    /// Takes the candidates, the busiest first.
    pub fn assign(&mut self, busiest: impl IntoIterator<Item = T>) {
        let mut busiest = Vec::from_iter(busiest.into_iter().take(N));
        self.0.iter_mut().for_each(|place| _ = place.take_if(|holder| !busiest.contains(holder)));
        busiest.retain(|candidate| self.place_of(candidate).is_none());
        self.0.iter_mut().filter(|place| place.is_none()).zip(busiest).for_each(|(place, new)| *place = Some(new));
    }

    /// The place that `holder` has.
    pub fn place_of(&self, holder: &T) -> Option<usize> {
        self.0.iter().position(|place| place.as_ref() == Some(holder))
    }

    /// The places that are taken, with their holders.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.0.iter().enumerate().filter_map(|(place, holder)| Some((place, holder.as_ref()?)))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn places_do_not_follow_the_ranking() {
        let mut legend = super::Legend::<char, 3>::default();
        legend.assign("abcd".chars());
        legend.assign("dcab".chars());
        assert_eq!(Vec::from_iter(legend.iter()), [(0, &'a'), (1, &'d'), (2, &'c')]);
    }
}
