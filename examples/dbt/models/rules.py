import basketql


def model(dbt, session):
    summary = basketql.mine(dbt.ref("lines"), db=session, name="dbt", keep=7)
    return summary.rules.to_arrow(lists=False)
