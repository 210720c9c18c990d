#include "core/scene/components/rules.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Rule::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Rule> fields("rule", "Rule", "Adds its truth, times its grade, to a fact.");
        fields.takeNames(Names::PerMember);
        fields.add(&Rule::id, "id", "Name", "What field paths and overrides call it.").names(TextKind::Id);
        fields.add(&Rule::fact, "fact", "Fact", "The fact that it adds to, which a number can then use as $name.")
            .names(TextKind::Fact);
        fields.add(&Rule::grade, "grade", "Grade", "What it adds when it is wholly true. Below 0, it takes away.")
            .slider(-1, 1)
            .headsItem();
        fields.add(&Rule::muted, "muted", "Muted", "Turns it off, and keeps its terms.").mutesItem();
        fields
            .list(&Rule::when, termKinds(), "when", "Terms", "It is as true as the least of these. With none, wholly.")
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
