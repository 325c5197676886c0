#include "core/table/text_batch.h"

#include "core/bytes/error.h"

namespace rowsmith {

void TextBatch::clear()
{
    texts_.clear();
    textEnds_.clear();
}

void TextBatch::convert()
{
    stored_.clear();
    storedEnds_.clear();
    try {
        encoding_->appendStored(texts_, stored_);
    } catch (const Error&) {
        // `stored` throws it again, for the text that it is about.
        return;
    }
    appendStringEnds(stored_, {0, stored_.size()}, unit_, storedEnds_);
}

Bytes TextBatch::storeAlone(std::size_t number)
{
    stored_.clear();
    encoding_->appendStored(text(number), stored_);
    return stored_;
}

} // namespace rowsmith
