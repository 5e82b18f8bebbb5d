//! What someone wants of a case ([`Selection`]), and what that comes to in IDs ([`Choice`]).

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Catalog, ElementId, Key, NameError, Steps, ValueId};

/// The steps, elements and values that someone wants. Each call narrows [`all`](Self::all), and
/// calling one again adds to what it named before.
///
/// ```
/// use blockyard_mesh::Selection;
///
/// let selection = Selection::all()
///     .steps((0..=10).step_by(2))
///     .values(["pressure", "velocity"])
///     .element("blade", ["pressure"])
///     .skip_elements(["hub"]);
/// assert_eq!(
///     selection.to_string(),
///     "steps 0:10:2; values pressure,velocity; blade=pressure; without hub"
/// );
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    steps: Steps,
    values: Option<Vec<Key<ValueId>>>,
    rules: Vec<Rule>,
    only: Option<Vec<Key<ElementId>>>,
    skipped: Vec<Key<ElementId>>,
}

/// The values wanted of some elements.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Rule {
    Keys(Key<ElementId>, Vec<Key<ValueId>>),
    /// Only a catalog can tell which `=` parts the element from the values.
    Text(String),
}

fn keys<Id>(keys: impl IntoIterator<Item = impl Into<Key<Id>>>) -> impl Iterator<Item = Key<Id>> {
    keys.into_iter().map(Into::into)
}

impl Selection {
    /// Everything.
    pub fn all() -> Self {
        Self::default()
    }

    /// Only these steps, in place of any named before.
    pub fn steps(self, steps: impl IntoIterator<Item = u32>) -> Self {
        self.with_steps(steps.into_iter().collect())
    }

    /// Like [`steps`](Self::steps), for steps that were parsed from text.
    pub fn with_steps(self, steps: Steps) -> Self {
        Self { steps, ..self }
    }

    /// Only these values. An element is left out of each step where it has none of them.
    pub fn values(mut self, values: impl IntoIterator<Item = impl Into<Key<ValueId>>>) -> Self {
        self.values.get_or_insert_default().extend(keys(values));
        self
    }

    /// No values: only the meshes, of all elements.
    pub fn mesh_only(self) -> Self {
        Self { values: Some(Vec::new()), ..self }
    }

    /// Only these values of this element, whatever [`values`](Self::values) says of the others.
    pub fn element(
        mut self,
        element: impl Into<Key<ElementId>>,
        values: impl IntoIterator<Item = impl Into<Key<ValueId>>>,
    ) -> Self {
        self.rules.push(Rule::Keys(element.into(), keys(values).collect()));
        self
    }

    /// Like [`element`](Self::element), for text such as `blade=pressure,velocity`. With nothing
    /// after the `=`, it is that element's mesh alone.
    pub fn element_rule(mut self, text: impl Into<String>) -> Self {
        self.rules.push(Rule::Text(text.into()));
        self
    }

    /// Only these elements.
    pub fn only_elements(mut self, elements: impl IntoIterator<Item = impl Into<Key<ElementId>>>) -> Self {
        self.only.get_or_insert_default().extend(keys(elements));
        self
    }

    /// Not these elements, whatever else names them.
    pub fn skip_elements(mut self, elements: impl IntoIterator<Item = impl Into<Key<ElementId>>>) -> Self {
        self.skipped.extend(keys(elements));
        self
    }

    /// The steps wanted.
    pub fn wanted_steps(&self) -> &Steps {
        &self.steps
    }

    /// Whether any element or value is named.
    pub fn has_names(&self) -> bool {
        *self != Self::all().with_steps(self.steps.clone())
    }

    /// Turns names into IDs.
    pub fn resolve(&self, catalog: &Catalog) -> Result<Choice, NameError> {
        let elements = |keys: &[Key<ElementId>]| find_all(keys, |key| catalog.find_elements(key));
        let mut by_element: BTreeMap<ElementId, BTreeSet<ValueId>> = BTreeMap::new();
        for rule in &self.rules {
            let (elements, values) = rule.resolve(catalog)?;
            elements.into_iter().for_each(|element| by_element.entry(element).or_default().extend(&values));
        }
        Ok(Choice {
            values: self.values.as_deref().map(|keys| find_all(keys, |key| catalog.find_values(key))).transpose()?,
            by_element,
            only: self.only.as_deref().map(elements).transpose()?,
            skipped: elements(&self.skipped)?,
        })
    }

    /// The same steps and elements, with all their values.
    pub fn with_all_values(&self) -> Self {
        Self { values: None, rules: Vec::new(), ..self.clone() }
    }

    /// Whether it could name a value by its ID.
    pub fn may_have_value_ids(&self) -> bool {
        let has_id = |list: &str| list.split(',').any(|item| item.trim().parse::<u32>().is_ok());
        let any_id = |keys: &[Key<ValueId>]| keys.iter().any(|key| has_id(&key.to_string()));
        self.values.as_deref().is_some_and(any_id)
            || self.rules.iter().any(|rule| match rule {
                Rule::Keys(_, values) => any_id(values),
                Rule::Text(text) => text.split('=').skip(1).any(has_id),
            })
    }
}

fn find_all<Id: Ord>(
    keys: &[Key<Id>],
    find: impl Fn(&Key<Id>) -> Result<Vec<Id>, NameError>,
) -> Result<BTreeSet<Id>, NameError> {
    keys.iter().try_fold(BTreeSet::new(), |mut ids, key| {
        ids.extend(find(key)?);
        Ok(ids)
    })
}

impl Rule {
    fn resolve(&self, catalog: &Catalog) -> Result<(Vec<ElementId>, BTreeSet<ValueId>), NameError> {
        match self {
            Self::Text(text) => {
                let split_at = |equals: usize| {
                    let values = text.get(equals + 1..).filter(|values| !values.is_empty());
                    Self::Keys(text[..equals].into(), keys(values).collect()).resolve(catalog)
                };
                let mut readings = text.match_indices('=').map(|(equals, _)| split_at(equals));
                let first = readings.next().unwrap_or_else(|| split_at(text.len()));
                first.or_else(|error| readings.find_map(Result::ok).ok_or(error))
            }
            Self::Keys(element, values) => {
                let elements = catalog.find_elements(element)?;
                let values = find_all(values, |key| catalog.find_values(key))?;
                let name_of = |id: &ValueId| catalog.value(*id).map(|value| &*value.name);
                let theirs = elements.iter().filter_map(|&id| catalog.element(id)).flat_map(|element| &element.values);
                let theirs: BTreeSet<_> = theirs.filter_map(name_of).collect();
                match values.iter().filter_map(name_of).find(|name| !theirs.contains(name)) {
                    Some(name) => Err(NameError::new(
                        &format!("element {:?}", element.to_string()),
                        "value",
                        name,
                        theirs.into_iter(),
                    )),
                    None => Ok((elements, values)),
                }
            }
        }
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list<Id: fmt::Display>(keys: &[Key<Id>]) -> String {
            keys.iter().map(Key::to_string).collect::<Vec<_>>().join(",")
        }
        let mut clauses = Vec::new();
        clauses.extend((!self.steps.is_all()).then(|| format!("steps {}", self.steps)));
        clauses.extend(self.values.as_deref().map(|values| match values {
            [] => "meshes alone".into(),
            _ => format!("values {}", list(values)),
        }));
        clauses.extend(self.rules.iter().map(|rule| match rule {
            Rule::Keys(element, values) => format!("{element}={}", list(values)),
            Rule::Text(text) => text.clone(),
        }));
        clauses.extend(self.only.as_deref().map(|only| format!("only {}", list(only))));
        clauses.extend((!self.skipped.is_empty()).then(|| format!("without {}", list(&self.skipped))));
        if clauses.is_empty() { f.write_str("everything") } else { f.write_str(&clauses.join("; ")) }
    }
}

/// The elements and values of a [`Selection`], as IDs.
#[derive(Clone, Debug)]
pub struct Choice {
    values: Option<BTreeSet<ValueId>>,
    by_element: BTreeMap<ElementId, BTreeSet<ValueId>>,
    only: Option<BTreeSet<ElementId>>,
    skipped: BTreeSet<ElementId>,
}

impl Choice {
    /// Whether `element` may be wanted, before it is known which values it has.
    pub fn allows(&self, element: ElementId) -> bool {
        !self.skipped.contains(&element) && self.only.as_ref().is_none_or(|only| only.contains(&element))
    }

    /// Whether `element` is wanted at a step where it has `values`.
    pub fn takes_element(&self, element: ElementId, mut values: impl Iterator<Item = ValueId>) -> bool {
        let has_any = |wanted: &BTreeSet<ValueId>| wanted.is_empty() || values.any(|value| wanted.contains(&value));
        self.allows(element) && (self.by_element.contains_key(&element) || self.values.as_ref().is_none_or(has_any))
    }

    /// The values named for `element`, or `None` where it is wanted whole.
    pub fn values_of(&self, element: ElementId) -> Option<&BTreeSet<ValueId>> {
        self.by_element.get(&element).or(self.values.as_ref())
    }

    /// The values that are named, for any element.
    pub fn named_values(&self) -> impl Iterator<Item = ValueId> {
        self.values.iter().chain(self.by_element.values()).flatten().copied()
    }

    /// Whether values are named for any element.
    pub fn names_values(&self) -> bool {
        self.values.is_some() || !self.by_element.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Association::{Cell, Point};
    use crate::{ElementInfo, NumberType, ValueInfo};

    fn catalog() -> Catalog {
        let mut catalog = Catalog::default();
        let values = [
            ("p", Point),
            ("p", Cell),
            ("Mass for Body, Nose", Cell),
            ("0", Point),
            ("pressure", Point),
            ("a=b", Point),
        ];
        for (id, (name, association)) in (0..).zip(values) {
            catalog.insert_value(ValueInfo {
                id: ValueId(id),
                name: name.into(),
                association,
                number_type: NumberType::F32,
                components: 1,
            });
        }
        let elements: [(&str, &[u32]); 5] = [
            ("fluid", &[0, 1, 2, 3]),
            ("boundary/inlet", &[4]),
            ("boundary/inlet2", &[1]),
            ("boundary2", &[]),
            ("x=1", &[5]),
        ];
        for (id, (name, values)) in (0..).zip(elements) {
            catalog.insert_element(ElementInfo {
                id: ElementId(id),
                name: name.into(),
                values: values.iter().map(|&id| ValueId(id)).collect(),
            });
        }
        catalog
    }

    /// Each element taken, with the values taken of it.
    fn taken(selection: Selection) -> Vec<(u32, Vec<u32>)> {
        let catalog = catalog();
        let choice = selection.resolve(&catalog).unwrap();
        let elements = catalog.elements().filter(|e| choice.takes_element(e.id, e.values.iter().copied()));
        let values =
            |e: &ElementInfo| (&e.values & choice.values_of(e.id).unwrap_or(&e.values)).iter().map(|v| v.0).collect();
        elements.map(|element| (element.id.0, values(element))).collect()
    }

    #[test]
    fn exact_names_win_over_lists_and_ids() {
        let ids = |text: &str| catalog().find_values(&text.into()).unwrap().iter().map(|id| id.0).collect::<Vec<_>>();
        assert_eq!(ids("p"), [0, 1]);
        assert_eq!(ids("cell:p"), [1]);
        assert_eq!(ids("pressure,Mass for Body, Nose, point:p"), [4, 2, 0]);
        assert_eq!(ids("0,4"), [3, 4]);
    }

    #[test]
    fn paths_match_by_whole_parts() {
        let ids = |text: &str| catalog().find_elements(&text.into()).unwrap().iter().map(|id| id.0).collect::<Vec<_>>();
        assert_eq!(ids("boundary"), [1, 2]);
        assert_eq!(ids("boundary/inlet"), [1]);
        assert_eq!(ids("inlet,3"), [1, 3]);
    }

    #[test]
    fn options_combine() {
        let all = Selection::all;
        assert_eq!(taken(all().values(["p"])), [(0, vec![0, 1]), (2, vec![1])]);
        assert_eq!(taken(all().values(["point:p"]).element("inlet", ["pressure"])), [(0, vec![0]), (1, vec![4])]);
        assert_eq!(taken(all().only_elements(["boundary"]).skip_elements(["inlet2"])), [(1, vec![4])]);
        assert_eq!(taken(all().element_rule("fluid=").only_elements(["fluid,inlet"])), [(0, vec![]), (1, vec![4])]);
        assert_eq!(taken(all().values(["pressure"]).element_rule("x=1=a=b")), [(1, vec![4]), (4, vec![5])]);
        assert_eq!(taken(all().mesh_only()).len(), 5);
    }

    #[test]
    fn a_wrong_name_gets_the_nearest() {
        let error = |selection: Selection| selection.resolve(&catalog()).unwrap_err();
        let typo = error(Selection::all().values(["p,Presure"]));
        assert_eq!((&*typo.name, &*typo.nearest[0]), ("Presure", "pressure"));
        assert_eq!(error(Selection::all().skip_elements(["inlte"])).nearest[0], "boundary/inlet");
        assert_eq!(
            error(Selection::all().element_rule("inlet=p")).to_string(),
            r#"element "inlet" has no value "p"; the nearest names are "pressure""#
        );
    }
}
