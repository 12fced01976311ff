#include "app/window/kernel/launch_form.h"

#include "app/window/kernel/limit_fields.h"
#include "app/window/widgets/controls.h"
#include "app/window/widgets/growing_table.h"
#include "core/base/text.h"
#include "core/workload/compute_api.h"
#include "core/workload/expression.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace tdr::window {
namespace {

GrowingTable* makePairTable(const QString& accessibleName, const QString& nameTitle)
{
    auto* table = new GrowingTable({nameTitle, tr("Value")});
    table->setAccessibleName(accessibleName);
    table->fitToRows();
    return table;
}

void showPairs(GrowingTable* table, const QMap<QString, QString>& pairs)
{
    QList<QStringList> rows;
    for (const QString& name : pairs.keys())
        rows << QStringList{name, pairs[name]};
    table->setRows(rows);
}

QMap<QString, QString> pairsIn(GrowingTable* table, const QString& whenEmpty = {})
{
    table->finishTyping();
    QMap<QString, QString> pairs;
    for (const QStringList& row : table->rows())
        pairs.insert(row[0], row[1].isEmpty() ? whenEmpty : row[1]);
    // Clearing a name is how a row is removed.
    pairs.remove(QString());
    return pairs;
}

QStringList listIn(const QLineEdit* field)
{
    return field->text().trimmed().isEmpty() ? QStringList() : splitList(field->text());
}

QString declarationOf(const KernelParameter& parameter)
{
    const bool isPointer = parameter.kind == ParameterKind::Buffer || parameter.kind == ParameterKind::Local;
    return (parameter.type + (isPointer ? "* " : " ") + parameter.name).trimmed();
}

} // namespace

LaunchForm::LaunchForm()
    : m_global(makeField(tdr::tr("such as n, or width, height"))),
      m_countsGroups(new QCheckBox(tdr::tr("That counts blocks, as in <<<grid, block>>>"))),
      m_local(makeField(tdr::tr("chosen for you"))),
      m_localLabel(labelFor(m_local, tdr::tr("Group size"))),
      m_params(makePairTable(tdr::tr("Sizes"), tdr::tr("Size or count (--param)"))),
      m_argumentRows(makeRows()),
      m_step(makeChoice(20)),
      m_more(new QCheckBox(tdr::tr("More &options"))),
      m_defines(makePairTable(tdr::tr("Defines"), tdr::tr("Define (-D)"))),
      m_options(makeField(tdr::tr("such as -G or -I folder"))),
      m_shared(makeField(tdr::tr("bytes for each block"))),
      m_limits(new LimitFields)
{
    QFormLayout* shape = makeRows({{tdr::tr("Work-items"), m_global}});
    shape->addRow(m_countsGroups);
    shape->addRow(m_localLabel, m_local);
    shape->addRow(labelFor(m_step, tdr::tr("Find (--step)")), m_step);
    connect(m_params, &QTableWidget::itemChanged, this, &LaunchForm::offerSteps);

    QWidget* more = makeMoreOptions();
    more->hide();
    connect(m_more, &QCheckBox::toggled, more, &QWidget::setVisible);

    auto* layout =
        column({makeLabel(tdr::tr("The job that crashes"), TextRole::Heading),
                makeLabel(tdr::tr("Give its real sizes. Only short launches are made."), TextRole::Quiet), m_params});
    layout->addLayout(shape);
    layout->addSpacing(8);
    auto* arguments = column({});
    arguments->addWidget(makeLabel(tdr::tr("Arguments"), TextRole::Heading));
    arguments->addLayout(m_argumentRows);
    arguments->addWidget(
        makeLabel(tdr::tr("A value can be arithmetic on the sizes. A buffer such as float[n] holds zeros; "
                          "add =1, =random(0,1), =sequence or =file(data.bin) to fill it."),
                  TextRole::Quiet));
    m_argumentSection = panel(arguments);
    layout->addWidget(m_argumentSection);
    layout->addSpacing(8);
    layout->addWidget(m_more);
    layout->addWidget(more);
    layout->addStretch();
    setLayout(layout);
}

QWidget* LaunchForm::makeMoreOptions()
{
    auto* layout = column({m_defines});
    layout->addLayout(makeRows({{tdr::tr("Compiler flags"), m_options}, {tdr::tr("Shared memory"), m_shared}}));
    layout->addWidget(m_limits);
    m_limits->describeDefaultLimit(tdr::tr("the device's own"));
    return panel(layout);
}

void LaunchForm::showMoreOptions()
{
    m_more->setChecked(true);
}

void LaunchForm::showWorkload(const Workload& workload, const QString& api, const KernelSignature& kernel)
{
    m_workload = workload;
    m_global->setText(workload.global.join(", "));
    m_local->setText(workload.local.join(", "));
    m_countsGroups->setChecked(false);
    m_countsGroups->setVisible(api == "cuda");
    m_localLabel->setText(tdr::tr("In a %1").arg(computeApi(api).groupWord));
    m_options->setText(workload.options);
    m_shared->setText(workload.shared);
    m_shared->setEnabled(api == "cuda");
    showPairs(m_params, workload.params);
    showPairs(m_defines, workload.defines);
    showArguments(kernel);
    if (!workload.defines.isEmpty() || !workload.options.isEmpty() || !workload.shared.isEmpty())
        showMoreOptions();
    offerSteps();
    m_step->setCurrentIndex(std::max(m_step->findData(workload.step), 0));
}

void LaunchForm::showArguments(const KernelSignature& kernel)
{
    m_arguments.clear();
    while (m_argumentRows->rowCount() > 0)
        m_argumentRows->removeRow(0);
    QWidget* previous = m_step;
    const auto add = [&](const QString& name, const QString& title, const QString& placeholder = {}) {
        if (m_arguments.contains(name))
            return;
        QLineEdit* field = makeField(placeholder);
        field->setText(m_workload.args.value(name));
        field->setCursorPosition(0);
        field->setFont(fontFor(TextRole::Code));
        QLabel* label = labelFor(field, name);
        label->setText(fontMetrics().elidedText(title, Qt::ElideLeft, 24 * fontMetrics().averageCharWidth()));
        m_argumentRows->addRow(label, field);
        m_arguments.insert(name, field);
        setTabOrder(std::exchange(previous, field), field);
    };
    for (const KernelParameter& parameter : kernel.parameters)
        add(parameter.name, declarationOf(parameter));
    for (const KernelParameter& constant : kernel.constants)
        add(constant.name, declarationOf(constant), tdr::tr("as in the source"));
    if (kernel.name.isEmpty()) {
        for (const QString& name : m_workload.args.keys())
            add(name, name);
    }
    m_argumentSection->setVisible(!m_arguments.isEmpty());
}

void LaunchForm::offerSteps()
{
    QList<std::pair<QString, QString>> steps{{tdr::tr("how many work-items fit in a launch"), {}}};
    for (const QStringList& row : m_params->rows())
        steps.emplace_back(tdr::tr("the largest safe %1").arg(row.first()), row.first());
    offer(m_step, steps);
}

Workload LaunchForm::workload() const
{
    Workload workload = m_workload;
    workload.params = pairsIn(m_params);
    workload.defines = pairsIn(m_defines, "1");
    workload.local = listIn(m_local);
    workload.global = listIn(m_global);
    if (m_countsGroups->isChecked())
        workload.global = globalForGrid(workload.global, workload.local);
    workload.step = m_step->currentData().toString();
    workload.options = m_options->text().trimmed();
    workload.shared = m_shared->text().trimmed();
    workload.args.clear();
    for (const QString& name : m_arguments.keys()) {
        if (const QString spec = m_arguments[name]->text().trimmed(); !spec.isEmpty())
            workload.args.insert(name, spec);
    }
    return workload;
}

SweepRequest LaunchForm::request() const
{
    return {.workload = workload(),
            .limitMs = m_limits->limitMs(),
            .targetMs = m_limits->targetMs(),
            .slower = m_limits->slower()};
}

} // namespace tdr::window
