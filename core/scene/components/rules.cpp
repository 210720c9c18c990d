#include "core/scene/components/rules.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Rule::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Rule> fields("rule", "Rule", "Adds to a fact, as far as its terms are true.");
        fields.takeNames(Names::PerMember);
        fields.add(&Rule::id, "id", "Name", "The rule's name in field paths and overrides.").names(TextKind::Id);
        fields
            .add(&Rule::fact, "fact", "Fact",
                 "The value from 0 to 1 that this rule adds to. Number fields can use it as $name.")
            .names(TextKind::Fact);
        fields
            .add(&Rule::grade, "grade", "Amount",
                 "What the rule adds to the fact when fully true. Below 0, it subtracts.")
            .slider(-1, 1)
            .headsItem();
        fields.add(&Rule::muted, "muted", "Muted", "Turns the rule off.").mutesItem();
        fields
            .list(&Rule::when, termKinds(), "when", "Terms",
                  "The rule is as true as its least true term. With no terms, it is fully true.")
            .itemName("term");
        fields.noteUnknownItemsIn(&Rule::hasUnknownTerm);
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Rules::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Rules> fields("rules", "Rules",
                                        "Gives each member facts from 0 to 1, such as its fear, by fuzzy rules.");
        fields
            .list(&Rules::rules, "rules", "Rules", "In each tick all facts start at 0, and these add to them in order.")
            .itemName("rule");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
