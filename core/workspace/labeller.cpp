#include "core/workspace/labeller.h"

#include "core/bytes/parallel.h"
#include "core/table/number_text.h"

namespace rowsmith {

Labeller::Labeller(const Workspace& workspace, const TableId& table, const std::stop_token& stop)
{
    const TablePtr source = workspace.table(table);
    const std::vector<Reference> references = referencesOf(workspace, *source);
    std::map<TableId, Lazy<std::shared_ptr<const RowLabels>>> targets;
    for (const Reference& reference : references) {
        targets.try_emplace(reference.target);
    }
    links_.resize(source->table().columns().size());
    forEachPiece(references.size(), 1, [&](Range index) {
        throwIfCancelled(stop);
        const Reference& reference = references[index.start];
        const auto& labels = targets.at(reference.target).get([&] {
            const TablePtr target = targetOf(workspace, reference);
            return target ? std::make_shared<const RowLabels>(workspace, target) : nullptr;
        });
        if (labels) {
            links_[reference.column] = Link{reference, source->table().column(reference.column), labels};
        }
    });
}

std::optional<std::uint32_t> Labeller::Link::rowFor(std::uint64_t bits) const
{
    const std::optional<std::uint64_t> number = reference.numberIn(source, bits);
    return number ? labels->find(*number) : std::nullopt;
}

const Labeller::Link* Labeller::linkOf(std::size_t column) const
{
    if (column >= links_.size()) {
        return nullptr;
    }
    const std::optional<Link>& link = links_[column];
    return link ? &*link : nullptr;
}

const Reference* Labeller::reference(std::size_t column) const
{
    const Link* const link = linkOf(column);
    return link != nullptr ? &link->reference : nullptr;
}

TablePtr Labeller::targetTable(std::size_t column) const
{
    const Link* const link = linkOf(column);
    return link != nullptr ? link->labels->table() : nullptr;
}

bool Labeller::dependsOn(const TableId& table) const
{
    return std::ranges::any_of(links_,
                               [&](const std::optional<Link>& link) { return link && link->labels->reads(table); });
}

Label Labeller::label(std::size_t column, std::uint64_t bits) const
{
    const Link* const link = linkOf(column);
    if (link == nullptr) {
        return {};
    }
    const std::optional<std::uint32_t> row = link->rowFor(bits);
    return row ? Label{link->labels->of(*row)} : Label{.dangles = !Reference::isBlank(link->source, bits)};
}

std::optional<TargetRow> Labeller::target(std::size_t column, std::uint64_t bits) const
{
    const Link* const link = linkOf(column);
    const std::optional<std::uint32_t> row = link != nullptr ? link->rowFor(bits) : std::nullopt;
    if (!row) {
        return std::nullopt;
    }
    return TargetRow{link->reference.target, link->labels->table()->table().idAt(*row), *row};
}

std::vector<Completion> Labeller::complete(std::size_t column, const QString& typed, std::size_t most,
                                           const std::stop_token& stop) const
{
    const Link* const link = linkOf(column);
    std::vector<Completion> found;
    if (link == nullptr) {
        return found;
    }
    const Table& table = link->labels->table()->table();
    const QString wanted = typed.trimmed();
    const auto offer = [&](std::size_t row) {
        const std::optional<std::uint64_t> bits = bitsOfInteger(link->source, numberOfRow(table, row));
        if (!bits || found.size() == most || !link->reference.numberIn(link->source, *bits)) {
            return;
        }
        Completion candidate{QString::fromStdString(numberText(link->source, *bits)), link->labels->of(row)};
        if (candidate.value.startsWith(wanted) || candidate.label.contains(wanted, Qt::CaseInsensitive)) {
            found.push_back(std::move(candidate));
        }
    };
    bool isNumber = false;
    const auto number = static_cast<std::uint64_t>(wanted.toLongLong(&isNumber));
    const std::uint32_t exact = isNumber ? link->labels->find(number).value_or(noRow) : noRow;
    if (exact != noRow) {
        offer(exact);
    }
    for (std::size_t row = 0; row < table.rowCount() && found.size() < most; ++row) {
        throwIfCancelled(stop);
        if (row != exact) {
            offer(row);
        }
    }
    return found;
}

} // namespace rowsmith
