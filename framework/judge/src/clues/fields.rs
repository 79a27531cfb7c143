//! Reads and changes the floats of any input or result, by the names of their fields.

use serde_json::Value;

/// Every float that goes by one name. The items of a list share a name, such as `bobs.momentum`.
#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    /// Empty for a result that is a bare number, vector or list.
    pub name: String,
    pub numbers: Vec<f64>,
    /// How many numbers make one vector. It is 1 for scalars.
    pub width: usize,
}

impl Field {
    pub fn is_zero(&self) -> bool {
        self.numbers.iter().all(|&number| number == 0.0)
    }
}

/// Calls `action` on each float, with its name and the length of the list that holds it.
fn visit(value: &mut Value, name: &str, width: usize, action: &mut dyn FnMut(&str, usize, &mut Value)) {
    match value {
        Value::Array(items) => {
            let width = items.len();
            items.iter_mut().for_each(|item| visit(item, name, width, action));
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                visit(field, format!("{name}.{key}").trim_start_matches('.'), 1, action);
            }
        }
        _ if value.is_f64() => action(name, width, value),
        _ => {}
    }
}

pub fn of(value: &Value) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    visit(&mut value.clone(), "", 1, &mut |name, width, number| {
        let number = number.as_f64().unwrap_or_default();
        match fields.iter_mut().find(|field| field.name == name) {
            Some(field) => field.numbers.push(number),
            None => fields.push(Field { name: name.into(), numbers: vec![number], width }),
        }
    });
    fields
}

pub fn of_rows(rows: &[Value]) -> Vec<Field> {
    of(&rows.into())
}

pub fn find<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
    fields.iter().find(|field| field.name == name)
}

/// A copy of `value` in which each float is `change(name, float)`.
pub fn mapped(value: &Value, change: &mut dyn FnMut(&str, f64) -> f64) -> Value {
    let mut copy = value.clone();
    visit(&mut copy, "", 1, &mut |name, _, number| *number = change(name, number.as_f64().unwrap_or_default()).into());
    copy
}

/// A copy of `value` in which the floats whose names are `chosen` are larger by a little more than any tolerance.
pub fn nudged(value: &Value, chosen: impl Fn(&str) -> bool) -> Value {
    mapped(value, &mut |name, number| if chosen(name) { 1.02 * number } else { number })
}

/// A copy of `value` with `numbers` under `name`, if they are all finite and there are as many as before.
pub fn replaced(value: &Value, name: &str, numbers: &[f64]) -> Option<Value> {
    let mut count = 0;
    let copy = mapped(value, &mut |own_name, old| {
        count += usize::from(own_name == name);
        if own_name == name { numbers.get(count - 1).copied().unwrap_or(old) } else { old }
    });
    (count == numbers.len() && numbers.iter().all(|number| number.is_finite())).then_some(copy)
}

/// The fields of a struct, and of the structs within it, each with its path. Lists are not looked into.
pub fn members(value: &Value) -> Vec<(String, &Value)> {
    let mut found = Vec::new();
    for (name, member) in value.as_object().into_iter().flatten() {
        found.push((name.clone(), member));
        found.extend(members(member).into_iter().map(|(inner, value)| (format!("{name}.{inner}"), value)));
    }
    found
}

/// Where [`Value::pointer`] finds the member called `name`.
pub fn pointer(name: &str) -> String {
    format!("/{}", name.replace('.', "/"))
}

/// Every number of some results, with truth values as 0 and 1.
pub fn numbers(rows: &[Value]) -> Vec<f64> {
    fn collect(value: &Value, found: &mut Vec<f64>) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| collect(item, found)),
            Value::Object(fields) => fields.values().for_each(|field| collect(field, found)),
            Value::Bool(flag) => found.push(f64::from(*flag)),
            _ => found.extend(value.as_f64()),
        }
    }
    let mut found = Vec::new();
    rows.iter().for_each(|row| collect(row, &mut found));
    found
}

pub fn largest(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |largest, number| largest.max(number.abs()))
}

/// Whether two lists agree to about five digits of the largest number in them.
pub fn agree(first: &[f64], second: &[f64]) -> bool {
    let allowed = 1e-7 + 3e-5 * largest(first).max(largest(second));
    first.len() == second.len() && first.iter().zip(second).all(|(a, b)| (a - b).abs() <= allowed)
}

pub fn difference(first: &[f64], second: &[f64]) -> Vec<f64> {
    first.iter().zip(second).map(|(a, b)| a - b).collect()
}

pub fn scaled(numbers: &[f64], factor: f64) -> Vec<f64> {
    numbers.iter().map(|number| number * factor).collect()
}

pub fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

pub fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

pub fn sorted(numbers: &[f64]) -> Vec<f64> {
    let mut numbers = numbers.to_vec();
    numbers.sort_by(f64::total_cmp);
    numbers
}
