SELECT order_id, product FROM read_csv('{{ var("orders", "../shop.csv") }}')
