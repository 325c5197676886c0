#include "core/formats/wildstar/tbl.h"

#include "core/bytes/reader.h"
#include "core/formats/pool_section.h"
#include "core/formats/row_section.h"
#include "core/formats/string_pool.h"
#include "core/formats/wildstar/gap.h"
#include "core/formats/wildstar/id_lookup.h"
#include "core/formats/wildstar/tbl_front.h"
#include "core/schema/schema_layout.h"

#include <fmt/format.h>

namespace rowsmith::wildstar {
namespace {

/// Where the parts after the front lie in the file as opened.
struct Body {
    Gap beforeRows;
    Range rows;
    Range pool;
    /// Bytes that TotalRecordSize counts after the pool's last NUL.
    Range slack;
    Gap beforeLookup;
    /// The server builds its own lookup, so files made for it may have none.
    std::optional<Range> lookup;
    Gap atEnd;
};

Body readBody(const Blob& file, const TblFront& front)
{
    const TblHeader& header = front.header();
    if (header.recordCount == 0) {
        return {.atEnd = Gap(file, front.end(), file.bytes.size())};
    }
    const Reader reader(file.bytes);
    Body body{.rows =
                  reader.range(tblHeaderSize, header.recordOffset, header.recordCount, header.recordSize, "the rows")};
    if (body.rows.start < front.end()) {
        throw Error::atOffset(offsetof(TblHeader, recordOffset),
                              "RecordOffset puts the rows on top of the column names");
    }
    if (header.totalRecordSize < body.rows.size) {
        throw Error::atOffset(offsetof(TblHeader, totalRecordSize),
                              fmt::format("TotalRecordSize is {}, but the rows alone take {}", header.totalRecordSize,
                                          counted(body.rows.size, "byte")));
    }
    const Range strings =
        reader.range(body.rows.end(), 0, header.totalRecordSize - body.rows.size, 1, "the string pool");
    body.beforeRows = Gap(file, front.end(), body.rows.start);
    body.pool = {strings.start, throughLastNul(reader.bytes(strings), 2).size()};
    body.slack = {body.pool.end(), strings.size - body.pool.size};
    if (header.lookupOffset >= strings.end() - tblHeaderSize) {
        body.lookup = reader.range(tblHeaderSize, header.lookupOffset, header.maxId, 4, "the id lookup");
        body.beforeLookup = Gap(file, strings.end(), body.lookup->start);
    }
    body.atEnd = Gap(file, body.lookup.value_or(strings).end(), file.bytes.size());
    return body;
}

/// A string cell counts its offset from the first row.
Table readTable(const Source& source, const TblFront& front, const Body& body)
{
    Layout layout(front.columns(), front.header().recordSize, {.key = 0, .keyLimit = idLimit});
    return {source.schema ? annotate(*source.schema, layout) : std::move(layout),
            source.content.slice(body.rows.start, body.rows.size),
            StringStore(source.content.slice(body.rows.start, body.rows.size + body.pool.size), utf16Encoding())};
}

class TblCodec final : public Codec {
public:
    explicit TblCodec(const Source& source)
        : file_(source.content), front_(file_), body_(readBody(file_, front_)),
          pool_(readTable(source, front_, body_), {body_.rows.size, body_.pool.size}, Sharing::EqualStringsShared,
                body_.rows.start),
          lookup_(
              std::make_shared<IdLookup>(body_.lookup ? file_.slice(body_.lookup->start, body_.lookup->size) : Blob()))
    {
    }

    const Table& original() const override { return pool_.original(); }

    std::vector<Fact> facts() const override
    {
        std::vector<Fact> facts{{"Table name", front_.name()},
                                {"String pool", counted(body_.pool.size, "byte")},
                                {"Trailing bytes", withThousands(body_.atEnd.stray().bytes.size())}};
        const auto fields = front_.header().fields();
        for (const auto& [name, value] : std::span(fields).subspan(1)) {
            facts.push_back({fmt::format("Header {}", name), fmt::format("{}", value)});
        }
        return facts;
    }

    Image encode(const Table& table) const override
    {
        auto pool = std::make_shared<const PoolPlan>(pool_.plan(table));
        TblHeader header = front_.header();
        ImageBuilder body(tblHeaderSize);
        body.append(frontSections_.get([this] {
            ImageBuilder sections(tblHeaderSize);
            front_.addTo(sections);
            return sections;
        }));
        if (table.rowCount() != 0) {
            addRowsAndLookup(table, pool, header, body);
        } else {
            if (header.recordCount != 0) {
                header.recordCount = header.totalRecordSize = header.recordOffset = header.maxId = header.lookupOffset =
                    0;
                body_.beforeRows.addBetween(body, "the column names");
            }
            body_.atEnd.addAtEnd(body, "the column names");
            pool = std::make_shared<const PoolPlan>(PoolPlan{.explanation = "A table with no rows has no pool."});
        }
        ImageBuilder file;
        header.addTo(file);
        file.append(body);
        const bool hasStrings = pool->size != 0 || !table.layout().stringColumns().empty();
        return file.finish(table, hasStrings ? pool : nullptr);
    }

    std::vector<Problem> findProblems(const Table& table) const override
    {
        std::vector<Problem> problems;
        if (keepsLookup(table)) {
            addLookupProblem(problems);
        } else {
            addUnreachableIds(table, problems);
        }
        if (const TblHeader& header = front_.header();
            table.rowCount() == 0 && header.recordCount == 0 && header.totalRecordSize != 0) {
            problems.push_back(
                {.offset = offsetof(TblHeader, recordCount),
                 .cause = fmt::format("RecordCount is 0, but TotalRecordSize is {}; the rows may have been lost",
                                      header.totalRecordSize)});
        }
        body_.atEnd.warnOfTrailingBytes(problems);
        return problems;
    }

private:
    void addRowsAndLookup(const Table& table, const std::shared_ptr<const PoolPlan>& pool, TblHeader& header,
                          ImageBuilder& out) const
    {
        body_.beforeRows.addBetween(out, "the column names");
        header.recordCount = table.rowCount();
        header.recordOffset = out.offset() - tblHeaderSize;
        out.add(std::make_shared<RowSection>(table, pool, table.rowCount() * table.stride()));
        out.add(std::make_shared<PoolSection>(pool));
        out.addBytes(Part::Unknown, "bytes after the last string", file_.slice(body_.slack.start, body_.slack.size));
        header.totalRecordSize = out.offset() - tblHeaderSize - header.recordOffset;

        const bool kept = keepsLookup(table);
        if (kept && !body_.lookup) {
            // A stale offset must not come to look like a real one when the pool shrinks.
            header.lookupOffset = header.lookupOffset < out.offset() - tblHeaderSize ? header.lookupOffset : 0;
            body_.atEnd.addAtEnd(out, "the rows and strings");
            return;
        }
        const auto lookup = kept ? lookup_ : IdLookup::of(table, lookupLimit());
        body_.beforeLookup.addBetween(out, "the rows and strings");
        header.lookupOffset = out.offset() - tblHeaderSize;
        header.maxId = lookup->entryCount();
        out.add(lookup);
        body_.atEnd.addAtEnd(out, "the id lookup");
    }

    const IdLookup::Survey& survey() const
    {
        return survey_.get([this] { return lookup_->survey(original()); });
    }

    /// An unusual or wrong lookup stays until ids or rows change, or the user asks for a new one.
    bool keepsLookup(const Table& table) const
    {
        if (table.rebuildsIndex() || table.rowCount() != original().rowCount() || survey().canonical) {
            return false;
        }
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            if (idOf(table, row) != idOf(original(), row)) {
                return false;
            }
        }
        return true;
    }

    /// A damaged id must not size the lookup, but whatever the file's own lookup covered stays covered.
    std::uint64_t lookupLimit() const { return std::max<std::uint64_t>(idLimit, lookup_->entryCount()); }

    void addLookupProblem(std::vector<Problem>& problems) const
    {
        Problem problem{.offset = offsetof(TblHeader, lookupOffset),
                        .cause = "there is no id lookup at LookupOffset",
                        .fixLabel = "Rebuild the lookup",
                        .fix = &EditBuilder::rebuildIndex};
        const auto& fault = survey().fault;
        if (!fault) {
            return;
        }
        if (body_.lookup) {
            const auto& [id, cause] = *fault;
            problem.offset =
                id < lookup_->entryCount() ? body_.lookup->start + std::size_t{4} * id : offsetof(TblHeader, maxId);
            problem.cause = cause;
        }
        problem.cause += "; the game client finds rows through it";
        problems.push_back(std::move(problem));
    }

    void addUnreachableIds(const Table& table, std::vector<Problem>& problems) const
    {
        // Edits cannot add such an id, and a canonical lookup shows that the file had none.
        for (std::size_t row = 0, count = survey().canonical ? 0 : table.rowCount(); row < count; ++row) {
            if (idOf(table, row) >= lookupLimit()) {
                problems.push_back({.cell = Cell{row, 0},
                                    .cause = fmt::format("id {} is too high for the id lookup; make it less than {}",
                                                         idOf(table, row), withThousands(idLimit))});
            }
        }
    }

    Blob file_;
    TblFront front_;
    Body body_;
    StringPool pool_;
    std::shared_ptr<IdLookup> lookup_;
    Lazy<ImageBuilder> frontSections_;
    Lazy<IdLookup::Survey> survey_;
};

std::optional<std::size_t> countTblRows(Bytes start, std::size_t fileSize)
{
    const auto header = Reader(start).read<TblHeader>(0, "the header");
    const bool isCutShort = header.recordOffset + header.totalRecordSize > fileSize - tblHeaderSize;
    return isCutShort ? std::nullopt : rowsIfTheyFit(header.recordCount, header.recordSize, fileSize);
}

} // namespace

Format tblFormat()
{
    return {.name = "WildStar table",
            .magic = "LBTD",
            .extensions = {"tbl"},
            .refersByName = true,
            .rowSizeField = {offsetof(TblHeader, recordSize), sizeof(TblHeader::recordSize)},
            .countRows = countTblRows,
            .decode = decodeWith<TblCodec>};
}

} // namespace rowsmith::wildstar
