-- One row: basket ids that cut the lines into parts of about one size.
SELECT quantile_disc(basket_id, {{ shares }})::VARCHAR[] FROM {{ lines }} USING SAMPLE {{ "%.6f" % percent }} PERCENT (system, 1)
