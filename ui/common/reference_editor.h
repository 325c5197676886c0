#pragma once

#include "ui/common/list_editor.h"
#include "ui/models/cell_roles.h"
#include "ui/models/latest_job.h"

namespace rowsmith {

/// Edits a reference, and offers the target's rows by id or label as text is typed. A number stays as it is typed;
/// other text stands for the row that is marked in the list.
class ReferenceEditor : public ListEditor {
    Q_OBJECT

public:
    ReferenceEditor(Completing completing, QWidget* parent);

    QString value() override;
    bool isCompleting() const { return job_.isRunning(); }

private:
    void complete();

    Completing completing_;
    LatestJob job_;
};

} // namespace rowsmith
