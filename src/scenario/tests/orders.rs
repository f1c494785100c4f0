//! These tests cover orders that cannot be read, or that the rules forbid.

use super::*;

const ALL_ALLOWED: &str = "cap; orders.substitutions = true; combinations.allowed = true";

fn refusal(rules: &str, format: &str, keys: &str) -> Option<String> {
    let a = format!("Mew: Surf | moves = ['Surf', 'Scald', 'Growl', 'Hyper Beam'] | {keys} / Ditto: Pound");
    let text = text_of(rules, format, &[&a, "Castform: Pound / Spinda: Pound"]);
    // `script` among the keys takes the place of the notation's own.
    let text = if keys.starts_with("script") { text.replacen("script = [\"Surf\"]\n", "", 1) } else { text };
    try_scenario(&text).err().map(|error| error.to_string())
}

#[track_caller]
fn assert_refused(rules: &str, format: &str, faults: &[(&str, &str)]) {
    for (keys, cause) in faults {
        let error = refusal(rules, format, keys).unwrap_or_default();
        assert!(error.starts_with("test.toml:") && error.contains(cause), "{keys}: {error}");
    }
}

#[test]
fn an_unknown_word_is_an_error_and_never_a_true_condition() {
    let conditions = [
        ("the foe is asleeep", "`asleep`"),
        ("the foe is no longer asleep", "unknown word"),
        ("my enrgy is under 15", "`energy`"),
        ("my energy is low", "cannot read"),
        ("my health is under 50%", "no % sign"),
        ("my health is under 5 please", "cannot read"),
        ("my speed is over 100", "stage"),
        ("the weather is rian", "`rain`"),
        ("it is sunny", "unknown"),
        ("bananas", "a condition starts with"),
        ("", "a condition starts with"),
        ("I am asleep and", "a condition starts with"),
        ("I am", "unknown word"),
        ("the foe is Gengar", "unknown word"),
        ("my last move is Serf", "`Surf`"),
        ("the action is 4", "from 1 to 3"),
        ("the foe orders Surf", "orders.timing"),
    ];
    for (condition, cause) in conditions {
        assert_refused("tcod", "singles", &[(&format!("policy = 'Surf if {condition}; else Growl'"), cause)]);
    }
}

#[test]
fn a_policy_orders_only_what_the_pokemon_has_and_always_ends_in_an_order() {
    let faults = [
        ("policy = 'randon'", "`random`"),
        ("policy = 'Surf if I am asleep'", "last line"),
        ("policy = 'Surf unless I am asleep; else Growl'", "unknown move"),
        ("policy = 'else Pound'", "not among"),
        ("policy = 'Surf at Spindo'", "`Spinda`"),
        ("policy = 'switch to Spinda'", "unknown teammate"),
        ("policy = ''", "1 to"),
    ];
    assert_refused("tcod", "singles", &faults);
    assert_refused("d20", "singles", &[("policy = 'Growl if my energy is under 9; else Surf'", "energy.formula")]);
}

#[test]
fn an_order_that_is_behind_a_rule_value_names_it() {
    let faults = [
        ("script = ['Surf + Scald', 'Surf', 'Surf']", "combinations.allowed"),
        ("substitutions = 'Growl if Surf fails'", "orders.substitutions"),
        ("script = ['switch to Ditto']", "switching.method"),
    ];
    assert_refused("cap", "singles", &faults);
    assert_refused(
        "tcod; switching.method = 'none'",
        "singles",
        &[("policy = 'switch to Ditto; else Surf'", "switching.method")],
    );
}

#[test]
fn a_combination_is_two_plain_attacks_before_the_rounds_last_action() {
    let faults = [
        ("script = ['Surf', 'Surf', 'Surf + Scald']", "combination rule"),
        ("script = ['Surf + Scald', 'Surf']", "starts over"),
        ("policy = 'Surf + Scald'", "combination rule"),
        ("policy = 'Surf + Scald if the action is 1 or I am asleep; else Surf'", "combination rule"),
        ("substitutions = 'Surf then Surf + Scald if Surf fails'", "combination rule"),
        ("script = ['Surf + Growl', 'Surf', 'Surf']", "Growl is not one"),
        ("script = ['Surf + Hyper Beam', 'Surf', 'Surf']", "Hyper Beam is not one"),
    ];
    assert_refused(ALL_ALLOWED, "singles", &faults);
    assert_eq!(refusal(ALL_ALLOWED, "singles", "script = ['Surf', 'Surf + Scald', 'Surf']"), None);
}

#[test]
fn substitutions_keep_to_the_texts_limits() {
    let faults = [
        ("substitutions = ['Growl if the foe orders Pound', 'Growl if Surf fails']", "not two"),
        ("substitutions = ['Growl if Surf fails', 'Scald if Surf hits']", "not two"),
        ("substitutions = 'Growl if the foe orders Pound when ordering second'", "only the side ordering first"),
        ("substitutions = 'Growl then Growl then Growl if Surf fails'", "what is left of the round"),
        ("substitutions = 'Growl if Spinda faints'", "doubles, tag or melee"),
        ("substitutions = 'Growl if the effect of Surf fails'", "no secondary effect"),
        ("substitutions = 'Growl'", "trigger"),
    ];
    assert_refused(ALL_ALLOWED, "singles", &faults);
    let faults = [
        ("substitutions = ['Growl if Spinda faints', 'Growl if Castform faints']", "one KO substitution"),
        ("substitutions = 'Growl if Spinda faints on action 3'", "N under 3"),
        ("substitutions = 'Growl if Ditto faints'", "an opponent"),
    ];
    assert_refused(ALL_ALLOWED, "doubles", &faults);
    let allowed = "substitutions = ['Growl if the foe orders Pound', 'Growl if Surf fails when ordering second', 'Scald if Spinda faints']";
    assert_eq!(refusal(ALL_ALLOWED, "doubles", allowed), None);
}
